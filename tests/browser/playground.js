// The playground as a user works it and sees it.

export const CLASSIC = [".....#", "##..#.", "....##", "..#.#.", ".##...", ".##..."];

export class Playground {
  constructor(page) {
    this.page = page;
  }

  /** The headline of the answer, once it is the answer to the puzzle shown. */
  async verdict() {
    await this.page.waitForSelector('#answer[aria-busy="false"]');
    return this.text("verdict");
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async fill(id, value) {
    await this.page.fill(`#${id}`, String(value));
    await this.page.keyboard.press("Enter");
  }

  example(name) {
    return this.page.getByLabel("Load an example").selectOption(name);
  }

  async paste(text) {
    if (await this.page.isHidden("#pasted")) await this.page.getByText("Paste a grid").click();
    await this.page.fill("#pasted", text);
    await this.press("Load");
    await this.page.waitForSelector('#pasted[aria-busy="false"]');
  }

  /** The cells that a layer of the board is drawn on, as rows of `#` and `.`. */
  layer(id = "walls") {
    return this.page.locator(`#${id}`).evaluate((path) => {
      const { width, height } = path.ownerSVGElement.viewBox.baseVal;
      const toLayer = path.getCTM().inverse().multiply(document.getElementById("floor").getCTM());
      const isDrawn = (row, col) => {
        const centre = new DOMPoint(col + 0.5, row + 0.5).matrixTransform(toLayer);
        return path.id === "walls" ? path.isPointInStroke(centre) : path.isPointInFill(centre);
      };
      return Array.from({ length: height }, (_, row) =>
        Array.from({ length: width }, (_, col) => (isDrawn(row, col) ? "#" : ".")).join(""),
      );
    });
  }

  /** The same as a list of `[row, col]`. */
  async cells(id) {
    const rows = await this.layer(id);
    return rows.flatMap((line, row) => [...line.matchAll(/#/g)].map(({ index }) => [row, index]));
  }

  /** Where the snake's eyes are, once it has stopped gliding. */
  head() {
    return this.page.locator("#snake").evaluate(async (snake) => {
      await Promise.all(snake.getAnimations().map((animation) => animation.finished));
      const floor = document.getElementById("floor");
      const toBoard = floor.getCTM().inverse().multiply(snake.getCTM());
      const { x, y } = new DOMPoint(1, 0).matrixTransform(toBoard);
      return [Math.floor(y), Math.floor(x)];
    });
  }

  /** The centre of a cell in the window. */
  point([row, col]) {
    return this.page.locator("#floor").evaluate(
      (floor, centre) => {
        const { x, y } = DOMPoint.fromPoint(centre).matrixTransform(floor.getScreenCTM());
        return { x, y };
      },
      { x: col + 0.5, y: row + 0.5 },
    );
  }

  /** Presses on the first cell and lets go on the last, in one jump to each. */
  async drag(...cells) {
    for (const [index, cell] of cells.entries()) {
      const { x, y } = await this.point(cell);
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  click(cell) {
    return this.drag(cell);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }
}
