// The playground. Controls edit the puzzle in the store, the service solves it,
// and the board shows both.

import { enableAnswer } from "./answer.js";
import { showPuzzle } from "./board.js";
import { enableControls } from "./controls.js";
import { enableKeyboard } from "./keyboard.js";
import { enablePlayer } from "./player.js";
import { enablePointer } from "./pointer.js";
import { enableSharing } from "./share.js";
import { follow } from "./store.js";

follow(showPuzzle);
enablePointer();
enableKeyboard();
enableControls();
enablePlayer();
// Sharing opens a linked puzzle, so it goes before the first request.
enableSharing();
enableAnswer();
