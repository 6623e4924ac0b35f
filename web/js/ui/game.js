// Playing the puzzle yourself. A move shows at once; the service judges the
// finished path and gives the hints.

import { showMarks, showSnake } from "../board/board.js";
import { reveal } from "../board/view.js";
import { element, isModified, isTyping, onClick } from "../dom.js";
import { verify } from "../service/api.js";
import { Inquiry } from "../service/inquiry.js";
import { cellsOf, formatPose, isWall } from "../state/puzzle.js";
import { after, cellsNeeded, isRotation, rotationFrom, routeOf } from "../state/route.js";
import { current, follow, isPlaying, played, setPlayed } from "../state/store.js";
import { causeOf, count, describeOutage, nameCell } from "./messages.js";
import { markMove, markStale, report, revealAction, showMoves } from "./panel.js";

/** @import { Marks } from "../board/board.js" */
/** @import { Hint, Verdict } from "../service/api.js" */
/** @import { Move } from "../state/route.js" */
/** @import { Report } from "./panel.js" */
/** @typedef {Partial<Report> & Marks & { better?: Move[] }} Remark */

const MOVE_MS = 140;

/** @type {Inquiry<Verdict>} */
const inquiry = new Inquiry();

/** What each button does, by its id. */
const ACTIONS = {
  right: () => attempt("right"),
  down: () => attempt("down"),
  rotate: () => attempt(rotationFrom(pose())),
  "take-back": takeBack,
  hint: consult,
  restart: () => goTo([]),
};

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  arrowright: ACTIONS.right,
  arrowdown: ACTIONS.down,
  r: ACTIONS.rotate,
  backspace: takeBack,
  h: consult,
};

export function enableGame() {
  follow(() => (isPlaying() ? refresh(0) : inquiry.cancel()));
  for (const [id, action] of Object.entries(ACTIONS)) onClick(id, action);
  document.addEventListener("keydown", (event) => {
    const action = KEYS[event.key.toLowerCase()];
    if (!action || !isPlaying() || isTyping(event) || isModified(event)) return;
    event.preventDefault();
    action();
  });
}

export function takeBack() {
  goTo(played().slice(0, -1));
}

function pose() {
  return routeOf(current().start, played()).poses[played().length];
}

function isAtGoal() {
  return formatPose(pose()) === formatPose(current().goal);
}

function isStartBlocked() {
  return cellsOf(current().start).some((cell) => isWall(current(), cell));
}

/**
 * The cells in a move's way: walls, and those outside the grid.
 * @param {Move} move
 */
function inTheWayOf(move) {
  return cellsNeeded(pose(), move).filter(({ row, col }) => current().grid[row]?.[col] !== 0);
}

/** @param {Move} move */
function attempt(move) {
  if (isAtGoal() || isStartBlocked()) return;
  const cells = inTheWayOf(move);
  if (cells.length === 0) return goTo([...played(), move]);
  inquiry.cancel();
  const bumped = cells.filter((cell) => isWall(current(), cell));
  const obstacle = bumped.length > 0 ? `The wall at ${nameCell(bumped[0])}` : "The edge";
  say({ detail: `${obstacle} is in the way.`, bumped });
}

/** @param {Move[]} moves */
function goTo(moves) {
  // Only a single move glides: a longer jump would go through walls.
  const glides = Math.abs(moves.length - played().length) === 1;
  setPlayed(moves);
  refresh(glides ? MOVE_MS : 0);
}

/** @param {number} milliseconds how long the snake takes to get to its pose */
function refresh(milliseconds) {
  inquiry.cancel();
  showSnake(pose(), milliseconds);
  reveal(pose());
  showMoves(played());
  markMove(played().length);
  for (const id of ["take-back", "restart"]) {
    element(id, HTMLButtonElement).disabled = played().length === 0;
  }

  /** @type {Move[]} */
  const moves = ["right", "down", rotationFrom(pose())];
  if (isStartBlocked()) {
    say({ tone: "bad", title: "Start blocked", detail: "Choose Edit to mend this level." });
  } else if (isAtGoal()) {
    say({ detail: "You have reached the goal." });
    consult();
  } else if (moves.every((move) => inTheWayOf(move).length > 0)) {
    say({ detail: "The snake is stuck: no move is possible from here." });
  } else {
    say({});
  }
}

/** Asks the service about the moves so far. */
function consult() {
  if (isStartBlocked()) return;
  const [puzzle, moves] = [current(), played()];
  markStale();
  inquiry.ask({
    send: (signal) => verify(puzzle, moves, signal),
    waiting: (outage) =>
      say(outage ? { detail: describeOutage(outage) } : { tone: "waiting", detail: "Checking…" }),
    done({ value, refusal }) {
      say(refusal ? { detail: causeOf(refusal) } : judge(value));
      // Not at the goal, where a finger may still be tapping the moves.
      if (!isAtGoal()) revealAction();
    },
  });
}

/**
 * @param {Verdict} verdict
 * @returns {Remark}
 */
function judge({ valid, optimal, minimum, hint }) {
  const title = `Solved in ${count(played().length, "move")}`;
  if (optimal) return { tone: "good", title, detail: "No path is shorter. Well played!" };
  if (!hint) return { tone: "bad", title: "No path", detail: "This level cannot be solved." };
  if (!valid) return advise(hint);
  const detail = `It can be done in ${minimum}. Move ${hint.index + 1} was a detour.`;
  return { tone: "good", title, detail, action: offerReturn(hint) };
}

/**
 * @param {Hint} hint
 * @returns {Remark}
 */
function advise(hint) {
  const { index, kind, pose, better, remaining } = hint;
  if (kind === "unfinished") {
    const names = better.map((move) => (isRotation(move) ? "rotate" : `go ${move}`));
    const detail = `${count(remaining, "move")} to go. Next, ${names.join(" or ")}.`;
    return { detail, better, hinted: better.map((move) => after(pose, move)) };
  }
  const lost = remaining === -1 ? ", and the goal is now out of reach" : "";
  const fault = kind === "dead_end" ? "led to a dead end" : `was a detour${lost}`;
  return { detail: `Move ${index + 1} ${fault}.`, action: offerReturn(hint) };
}

/**
 * Goes back to the last pose on a shortest path, and shows the way on from there.
 * @param {Hint} hint
 */
function offerReturn({ index }) {
  const run = () => {
    goTo(played().slice(0, index));
    consult();
  };
  return { label: `Take back ${count(played().length - index, "move")}`, run };
}

/** @param {Remark} remark */
function say({ better = [], ...remark }) {
  const moves = played();
  const title = moves.length === 0 ? "Your move" : `${count(moves.length, "move")} made`;
  const detail = "Bring the snake to the goal in as few moves as you can.";
  report({ tone: "plain", title, detail, ...remark });
  showMarks({ route: routeOf(current().start, moves), ...remark });
  const advised = better.map((move) => (isRotation(move) ? "rotate" : move));
  for (const id of Object.keys(ACTIONS)) {
    element(id, HTMLElement).classList.toggle(
      "advised",
      advised.some((name) => name === id),
    );
  }
}
