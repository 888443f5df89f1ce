import { render } from "preact";
import { App } from "./App";
import { startEstimating } from "./state/estimate";
import { begin } from "./state/session";
import "./styles/page.css";
import "./styles/cards.css";
import "./styles/table.css";
import "./styles/workshop.css";

render(<App />, document.body);
void begin().then(startEstimating);
