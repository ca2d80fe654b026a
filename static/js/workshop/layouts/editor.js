// The layout editor: a canvas with the real face on it, a list of layers, and the layout as text.

import "./cards.js";
import "./commands.js";
import "./gestures.js";
import "./keys.js";
import "./layers.js";
import "./notes.js";
import "./outlines.js";
import "./overflows.js";
import "./panel/panel.js";
import "./remembered.js";
import "./text.js";
import "./zoom.js";
import { startDrawing } from "./redraw.js";
import { startKeeping } from "./saving.js";

startKeeping();
startDrawing();
