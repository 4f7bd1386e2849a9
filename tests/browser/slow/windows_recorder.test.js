import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { enrol, exported, openStudy, rowsOf, sleep, until } from "../collect_support.js";
import { windowsDesktop } from "./wine.js";

test(
  "under Wine, the recorder sends the timing of another program's keys over TLS",
  { timeout: 600_000 },
  async (t) => {
    const { server, prefix, xdotool, windowNamed, focus, registry, record, crashAndLogIn } = await windowsDesktop(t);
    const coordinator = await openStudy(server);
    const [person] = await enrol(coordinator, 1);
    await record(person.link);
    assert.notEqual(
      registry("query", "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Run", "/v", "Inkling recorder"),
      0,
    );

    xdotool("type", "--delay", "120", "Quiz 7391 jak?");
    xdotool("key", "--delay", "120", "ctrl+c", "BackSpace");
    xdotool("keydown", "m", "sleep", "1", "keyup", "m");
    const draft = join(prefix, "drive_c/users", userInfo().username, "AppData/Local/inkling-recorder/draft");
    await until(() => existsSync(draft));
    assert.doesNotMatch(readFileSync(draft, "utf8"), /Quiz|jak|digit|zone/);

    const indicator = await windowNamed("Inkling is recording");
    xdotool(
      "windowraise",
      indicator,
      "mousemove",
      "--window",
      indicator,
      "60",
      "50",
      "click",
      "--repeat",
      "2",
      "--delay",
      "300",
      "1",
    );
    await windowNamed("Inkling is paused");
    await focus("Notepad");
    xdotool("type", "aaa");
    // What is on the disk outlasts a crash, and goes at the next start.
    crashAndLogIn();
    await windowNamed("Inkling is paused");
    const rows = rowsOf(
      await until(
        async () => (await sleep(500), (await exported(coordinator)).get(`typing/${person.id}/everyday.csv`)),
      ),
    );
    const [left, right, space] = ["letter left", "letter right", "space neither"];
    assert.deepEqual(
      rows.map(({ key, hand }) => `${key} ${hand}`.trim()),
      [left, right, right, left, space, space, right, left, right, "sentence_end right", "backspace", right],
    );
    assert(Math.abs(rows.at(-1).release_ms - rows.at(-1).press_ms - 1000) < 300);
  },
);
