// Times how long Chromium takes to load and draw a report.
//   scripts/bench open_report FILE
import { launch, openPage } from "../tests/browser/support.js";

const browser = await launch();
const startMs = performance.now();
await openPage(browser, process.argv[2]);
console.log(`${((performance.now() - startMs) / 1000).toFixed(1)} s`);
await browser.close();
