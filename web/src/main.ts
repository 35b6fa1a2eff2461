import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/board.css";
import "./styles/stage.css";
import "./styles/transport.css";
import "./styles/panels.css";
import "./styles/answer.css";
import "./styles/narrow.css";

import { App } from "./app";
import { loadEngine } from "./engine/referee";
import { Solver } from "./engine/solver";
import { setUpFocus } from "./ui/focus";
import { notify, setUpTheme } from "./ui/header";
import { setUpSteadiness } from "./ui/steady";

setUpTheme();
// In this order, a pressed control's place is noted before a field that loses the focus can change it.
setUpSteadiness();
setUpFocus();

loadEngine().then(
  (engine) => new App(new Solver(engine)),
  () => notify("The page could not start. It needs a browser from 2024 or later, with WebAssembly turned on."),
);
