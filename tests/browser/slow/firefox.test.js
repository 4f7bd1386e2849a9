import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { enrol, exported, jsonOf, logIn, rowsOf, serve, sleep, start, until } from "../collect_support.js";
import { scratch } from "../support.js";

/** No welcome pages, and the test's own server as the proxy, so that Firefox reaches nothing else. */
const preferences = (port) => ({
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.translations.enable": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "network.proxy.type": 1,
  "network.proxy.failover_direct": false,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
});

test(
  "in Firefox, real dead keys give one letter each, and its clock can time a hold",
  { timeout: 300_000 },
  async (t) => {
    const profile = scratch();
    const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x900x24"]);
    const display = `:${(await screen.says(/^(\d+)\n/m))[1]}`;
    const env = { PATH: process.env.PATH, HOME: profile, LANG: "C.UTF-8", DISPLAY: display };
    const server = await serve(scratch());
    const coordinator = await logIn(server);
    const tasks = Object.fromEntries(
      ["copy", "picture", "conversation", "sentence"].map((name) => [name, { on: false }]),
    );
    await jsonOf(
      coordinator("PUT", "/study", {
        consent: "Please take part.",
        tasks: { ...tasks, writing: { keyboard: "physical" } },
      }),
    );
    const [person] = await enrol(coordinator, 1);
    const lines = Object.entries(preferences(server.port)).map(
      (pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});\n`,
    );
    writeFileSync(join(profile, "user.js"), lines.join(""));
    const firefox = start("firefox-esr", ["--profile", profile, "--no-remote", person.link], { env });
    t.after(() => Promise.all([firefox.stop(), server.stop(), screen.stop()]));

    const xdotool = (...args) => execFileSync("xdotool", args, { env });
    const titled = (name) =>
      until(
        async () => (
          await sleep(500),
          spawnSync("xdotool", ["search", "--onlyvisible", "--name", name], { env, encoding: "utf8" }).stdout.split(
            "\n",
          )[0]
        ),
      );
    const keys = (...names) => (xdotool("key", "--delay", "200", ...names), sleep(1500));
    xdotool("windowfocus", await titled("s typing"));
    await keys("Shift_L");
    execFileSync("setxkbmap", ["es"], { env });
    await keys("Tab", "Return");
    await titled("Write a few lines");
    await keys("Tab", "Return");
    await keys("m", "dead_acute", "a", "s", "space", "ntilde");
    xdotool("keydown", "u", "sleep", "0.3", "keyup", "u");
    // The answer is short, so the page asks twice.
    await keys("Tab", "Return");
    await keys("Tab", "Return");
    await titled("All done");

    const files = await exported(coordinator);
    assert.equal([...files].find(([path]) => path.startsWith("text/"))[1], "más ñu\n");
    const rows = rowsOf(files.get(`typing/${person.id}/writing.csv`));
    const [left, right] = ["letter left", "letter right"];
    assert.deepEqual(
      rows.map(({ key, hand }) => `${key} ${hand}`),
      [right, left, left, "space neither", right, right],
    );
    assert(rows.every((row) => row.release_ms !== ""));
    assert(Math.abs(rows.at(-1).release_ms - rows.at(-1).press_ms - 300) < 100);
  },
);
