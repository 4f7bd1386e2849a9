import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, fingers, openTab, press, seeHeading, simulateMicrophone } from "../collect_pages.js";
import { enrol, exported, jsonOf, logIn, rowsOf, sleep, until } from "../collect_support.js";
import { inkling, launch, openPage, scratch } from "../support.js";
import { windowsDesktop } from "./wine.js";

const passage = "we walked down to the harbour and watched the boats come in. ".repeat(3);
const pitchOf = (index) => 110 + 60 * (index % 2) + index;

async function typeAndSpeak(page, pitch) {
  for (const name of ["Go to the next task", "Start"]) await press(page, name);
  await (await fingers(page)).type(passage);
  // It is shorter than the page's own, so the page asks again.
  for (const name of ["Finish", "Finish"]) await press(page, name);
  await simulateMicrophone(page, pitch);
  for (const name of ["Go to the next task", "I agree to be recorded", "Start recording"]) await press(page, name);
  await page.waitForFunction(() => document.querySelector("meter").value > 0);
  await sleep(3000);
  await press(page, "Finish");
  await seeHeading(page, "All done for today");
}

test(
  "one study goes from enrolment, through browser, voice and Windows, to a report",
  { timeout: 900_000 },
  async (t) => {
    const [windows, browser] = await Promise.all([windowsDesktop(t), launch()]);
    t.after(() => browser.close());
    const api = await logIn(windows.server);
    const off = ["picture", "conversation", "sentence", "writing"].map((task) => [task, { on: false }]);
    const tasks = { ...Object.fromEntries(off), vowel: { on: true }, everyday: { on: true } };
    await jsonOf(api("PUT", "/study", { consent: "Please take part.", tasks }));
    const people = await enrol(api, 12);

    const faults = [];
    for (const [index, person] of people.entries()) {
      // The certificate is the test's own.
      const page = await openTab(browser, { ...desktop, ignoreHTTPSErrors: true }, faults);
      await page.goto(person.link);
      await typeAndSpeak(page, pitchOf(index));
      await page.context().close();
      await jsonOf(
        api("PUT", `/participants/${person.id}/label`, { name: "group", value: index % 2 ? "MCI" : "control" }),
      );
    }
    assert.deepEqual(faults, []);

    const [{ id, link }] = people;
    await windows.record(link);
    windows.xdotool("type", "--delay", "80", passage);
    await sleep(3000);
    windows.crashAndLogIn();
    await until(async () => (await sleep(500), (await exported(api)).has(`typing/${id}/everyday.csv`)));

    const [zip, out] = [join(scratch(), "export.zip"), scratch()];
    writeFileSync(zip, Buffer.from(await (await api("GET", "/export")).arrayBuffer()));
    inkling("run", zip, "--outcome", "group", "--positive", "MCI", "--out", out, "--permutations", "0");
    const results = JSON.parse(readFileSync(join(out, "results.json")));
    assert.equal(results.headline.participants, 12);
    const keys = results.cohort.variables.find(({ name }) => name === "keystrokes recorded");
    // Everyone typed the passage in the browser, and one of them on Windows too.
    assert.equal(12 * keys.total.mean, 13 * passage.length);
    for (const row of rowsOf(readFileSync(join(out, "features.csv"), "utf8"))) {
      const pitch = row[Object.keys(row).find((name) => name.endsWith("f0_median"))];
      assert(Math.abs(pitch - pitchOf(people.findIndex((person) => person.id === row.participant))) < 1);
    }
    await openPage(browser, join(out, "report.html"));
  },
);
