import { render } from "preact";
import { App } from "./App";
import { isSupported } from "./engine/engine";
import { settleOnHost } from "./hosting";
import { startMeasuringEffects } from "./state/effects";
import { startEstimating } from "./state/estimate";
import { begin } from "./state/session";
import "./styles/page.css";
import "./styles/cards.css";
import "./styles/table.css";
import "./styles/start.css";
import "./styles/workshop.css";
import "./styles/house-rules.css";

const root = document.getElementById("app") ?? document.body;
if (isSupported) {
  render(<App />, root);
  settleOnHost();
  void begin().then(startEstimating).then(startMeasuringEffects);
} else {
  root.textContent =
    "This browser is too old for War Sandbox. It needs Chrome 117, Firefox 115 or Safari 16.4, or later.";
}
