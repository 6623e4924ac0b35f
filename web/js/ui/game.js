// Playing the puzzle yourself. A move shows at once; the service judges the
// finished path and gives the hints.

import { showMarks, showSnake } from "../board/board.js";
import { reveal } from "../board/view.js";
import { element, hasModifier, isTyping, onClick } from "../dom.js";
import { verify } from "../service/api.js";
import { Requester } from "../service/requester.js";
import { cellsOf, formatPose, isWall } from "../state/puzzle.js";
import { after, cellsNeeded, isRotation, rotationFrom, routeOf } from "../state/route.js";
import { current, subscribe, isPlaying, playedMoves, setPlayedMoves } from "../state/store.js";
import { causeOf, count, describeOutage, nameCell } from "./messages.js";
import { markMove, markStale, showReport, revealAction, showMoves } from "./panel.js";

/** @import { Marks } from "../board/board.js" */
/** @import { Hint, Verdict } from "../service/api.js" */
/** @import { Move } from "../state/route.js" */
/** @import { Report } from "./panel.js" */
/** @typedef {Partial<Report> & Marks & { better?: Move[] }} Status */

const MOVE_MS = 140;

/** @type {Requester<Verdict>} */
const requester = new Requester();

/** What each button does, by its id. */
const ACTIONS = {
  right: () => attempt("right"),
  down: () => attempt("down"),
  rotate: () => attempt(rotationFrom(pose())),
  "take-back": takeBack,
  hint: requestVerdict,
  restart: () => goTo([]),
};

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  arrowright: ACTIONS.right,
  arrowdown: ACTIONS.down,
  r: ACTIONS.rotate,
  backspace: takeBack,
  h: requestVerdict,
};

export function enableGame() {
  subscribe(() => (isPlaying() ? refresh(0) : requester.cancel()));
  for (const [id, action] of Object.entries(ACTIONS)) onClick(id, action);
  document.addEventListener("keydown", (event) => {
    const action = KEYS[event.key.toLowerCase()];
    if (!action || !isPlaying() || isTyping(event) || hasModifier(event)) return;
    event.preventDefault();
    action();
  });
}

export function takeBack() {
  goTo(playedMoves().slice(0, -1));
}

function pose() {
  return routeOf(current().start, playedMoves()).poses[playedMoves().length];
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
function cellsBlocking(move) {
  return cellsNeeded(pose(), move).filter(({ row, col }) => current().grid[row]?.[col] !== 0);
}

/** @param {Move} move */
function attempt(move) {
  if (isAtGoal() || isStartBlocked()) return;
  const cells = cellsBlocking(move);
  if (cells.length === 0) return goTo([...playedMoves(), move]);
  requester.cancel();
  const blocking = cells.filter((cell) => isWall(current(), cell));
  const obstacle = blocking.length > 0 ? `The wall at ${nameCell(blocking[0])}` : "The edge";
  showStatus({ detail: `${obstacle} is in the way.`, blocking });
}

/** @param {Move[]} moves */
function goTo(moves) {
  // Only a single move glides: a longer jump would go through walls.
  const glides = Math.abs(moves.length - playedMoves().length) === 1;
  setPlayedMoves(moves);
  refresh(glides ? MOVE_MS : 0);
}

/** @param {number} milliseconds how long the snake takes to get to its pose */
function refresh(milliseconds) {
  requester.cancel();
  showSnake(pose(), milliseconds);
  reveal(pose());
  showMoves(playedMoves());
  markMove(playedMoves().length);
  for (const id of ["take-back", "restart"]) {
    element(id, HTMLButtonElement).disabled = playedMoves().length === 0;
  }

  /** @type {Move[]} */
  const moves = ["right", "down", rotationFrom(pose())];
  if (isStartBlocked()) {
    showStatus({ tone: "bad", title: "Start blocked", detail: "Choose Edit to mend this level." });
  } else if (isAtGoal()) {
    showStatus({ detail: "You have reached the goal." });
    requestVerdict();
  } else if (moves.every((move) => cellsBlocking(move).length > 0)) {
    showStatus({ detail: "The snake is stuck: no move is possible from here." });
  } else {
    showStatus({});
  }
}

/** Has the service check the moves so far, and shows its verdict or hint. */
function requestVerdict() {
  if (isStartBlocked()) return;
  const [puzzle, moves] = [current(), playedMoves()];
  markStale();
  requester.submit({
    send: (signal) => verify(puzzle, moves, signal),
    onWait: (outage) =>
      showStatus(
        outage ? { detail: describeOutage(outage) } : { tone: "waiting", detail: "Checking…" },
      ),
    onReply({ value, refusal }) {
      showStatus(refusal ? { detail: causeOf(refusal) } : describeVerdict(value));
      // Not at the goal, where a finger may still be tapping the moves.
      if (!isAtGoal()) revealAction();
    },
  });
}

/**
 * @param {Verdict} verdict
 * @returns {Status}
 */
function describeVerdict({ valid, optimal, minimum, hint }) {
  const title = `Solved in ${count(playedMoves().length, "move")}`;
  if (optimal) return { tone: "good", title, detail: "No path is shorter. Well played!" };
  if (!hint) return { tone: "bad", title: "No path", detail: "This level cannot be solved." };
  if (!valid) return describeHint(hint);
  const detail = `It can be done in ${minimum}. Move ${hint.index + 1} was a detour.`;
  return { tone: "good", title, detail, action: takeBackAction(hint) };
}

/**
 * @param {Hint} hint
 * @returns {Status}
 */
function describeHint(hint) {
  const { index, kind, pose, better, remaining } = hint;
  if (kind === "unfinished") {
    const names = better.map((move) => (isRotation(move) ? "rotate" : `go ${move}`));
    const detail = `${count(remaining, "move")} to go. Next, ${names.join(" or ")}.`;
    return { detail, better, hinted: better.map((move) => after(pose, move)) };
  }
  const lost = remaining === -1 ? ", and the goal is now out of reach" : "";
  const fault = kind === "dead_end" ? "led to a dead end" : `was a detour${lost}`;
  return { detail: `Move ${index + 1} ${fault}.`, action: takeBackAction(hint) };
}

/**
 * Goes back to the last pose on a shortest path, and shows the way on from there.
 * @param {Hint} hint
 */
function takeBackAction({ index }) {
  const run = () => {
    goTo(playedMoves().slice(0, index));
    requestVerdict();
  };
  return { label: `Take back ${count(playedMoves().length - index, "move")}`, run };
}

/** @param {Status} status */
function showStatus({ better = [], ...status }) {
  const moves = playedMoves();
  const title = moves.length === 0 ? "Your move" : `${count(moves.length, "move")} made`;
  const detail = "Bring the snake to the goal in as few moves as you can.";
  showReport({ tone: "plain", title, detail, ...status });
  showMarks({ route: routeOf(current().start, moves), ...status });
  const advised = better.map((move) => (isRotation(move) ? "rotate" : move));
  for (const id of Object.keys(ACTIONS)) {
    element(id, HTMLElement).classList.toggle(
      "advised",
      advised.some((name) => name === id),
    );
  }
}
