import { element, paragraph } from "../shared/dom.js";
import { faultOf, listen, secondsOf, wavOf } from "./microphone.js";
import { sittingOf } from "./outbox.js";
import { button, choices, keepTrying, notice, showStep } from "./screen.js";
import { ask, fetchPicture } from "./server.js";
import { say } from "./words.js";

/** Keeps a recording within the server's limit on size. */
const longestSeconds = 180;

/**
 * Asks for consent where it has not been given, checks the level, records and sends.
 * @param {import("./view").DueTask} task @param {boolean} agreed @param {import("./shelf.js").Shelf} shelf
 * @param {(end: "finished" | "declined" | "skipped" | "offline") => void} leave
 */
export async function doVoiceTask(task, agreed, shelf, leave) {
  const picture = task.name === "spoken_picture" ? await fetchPicture() : "";
  if (task.name === "spoken_picture" && !picture) return leave("offline");
  const title = say(`${task.name}.title`);
  const skip = () => button(say("task.skip"), () => leave("skipped"), "quiet");

  /** @param {boolean} yes */
  async function answer(yes) {
    const response = await ask("POST", "/voice", { agreed: yes, text: say("voice.consent") });
    if (!response) leave("offline");
    else if (yes && response.ok) introduce();
    else leave("declined");
  }
  const decline = () => button(say("voice.decline"), () => answer(false), "quiet");

  function introduce(news = "") {
    showStep(
      title,
      notice(news),
      paragraph(say(`${task.name}.help`)),
      choices(button(say("voice.start"), record, "main"), skip(), decline()),
    );
  }

  function record() {
    /** @type {import("./microphone.js").Take} */
    const take = { samples: [], rate: 1 };
    const level = element("meter", { min: "0", max: "1", low: "0.1", high: "0.95", optimum: "0.5" });
    const finish = () => {
      const fault = faultOf(take);
      if (fault) introduce(say(fault));
      else keepAndSend(wavOf(take));
    };
    const leaving = showStep(
      title,
      paragraph(task.prompts[0]),
      picture && element("img", { src: picture, alt: say("picture.alt"), class: "spoken" }),
      element("label", {}, say("voice.level"), level),
      choices(button(say("task.finish"), finish, "main"), skip()),
    );
    listen(leaving, (block, rate) => {
      if (leaving.aborted) return;
      take.rate = rate;
      take.samples.push(Int16Array.from(block, (value) => Math.max(-1, Math.min(1, value)) * 32_767));
      level.value = Math.sqrt(Math.max(...block));
      if (secondsOf(take) >= longestSeconds) finish();
    }).catch(() => leaving.aborted || introduce(say("voice.no_microphone")));
  }

  /** @param {Blob} wav */
  async function keepAndSend(wav) {
    showStep(title);
    send(wav, Boolean(await shelf.putSound(sittingOf(task), wav)));
  }

  /** @param {Blob} wav @param {boolean} kept Whether it would outlast the page. */
  function send(wav, kept) {
    const forget = () => shelf.removeSound(sittingOf(task));
    let busy = false;
    async function attempt() {
      if (busy) return;
      busy = true;
      const response = await ask("PUT", `/voice/${task.name}`, wav);
      const reply = await response?.json().catch(() => null);
      busy = false;
      if (leaving.aborted || !reply) return;
      if (!reply.stored && ![400, 401, 403, 409, 413].includes(response?.status ?? 0)) return;
      // A link that has ended may be followed by a new one.
      if (response?.status !== 401) await forget();
      if (response?.status === 400) introduce(say("voice.quiet"));
      else leave(reply.stored ? "finished" : "declined");
    }
    const leaving = showStep(
      title,
      notice(say(kept ? "unsent" : "unsaved")),
      choices(
        button(say("offline.retry"), attempt, "main"),
        button(say("voice.discard"), () => forget().then(() => leave("skipped")), "quiet"),
      ),
    );
    addEventListener("beforeunload", (event) => kept || event.preventDefault(), { signal: leaving });
    keepTrying(leaving, attempt);
    attempt();
  }

  const unsent = agreed && (await shelf.getSound(sittingOf(task)));
  if (unsent) send(unsent, true);
  else if (agreed) introduce();
  else
    showStep(
      say("voice.title"),
      paragraph(say("voice.consent")),
      choices(
        button(say("voice.agree"), () => answer(true), "main"),
        decline(),
        skip(),
      ),
    );
}
