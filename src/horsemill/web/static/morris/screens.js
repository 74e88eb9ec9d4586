/** The screens beside Analyse, which every desk has. One with a label has a tab. */

import { Endings } from "./coach/endings.js";
import { Openings } from "./coach/openings.js";
import { Recall } from "./coach/recall.js";
import { Report } from "./coach/report.js";
import { Editor } from "./screens/editor.js";
import { Lesson } from "./screens/lesson.js";
import { Mistakes } from "./screens/mistakes.js";
import { Play } from "./screens/play.js";
import { Puzzles } from "./screens/puzzle.js";

/** @type {{label?: string, Kind: new (desk: import("./desk.js").Desk) => import("./screen.js").Screen<any>}[]} */
export const SCREENS = [
  { label: "Play", Kind: Play },
  { label: "Puzzles", Kind: Puzzles },
  { label: "Openings", Kind: Openings },
  { label: "Endings", Kind: Endings },
  { label: "Report", Kind: Report },
  { label: "Set up", Kind: Editor },
  { Kind: Lesson },
  { Kind: Mistakes },
  { Kind: Recall },
];
