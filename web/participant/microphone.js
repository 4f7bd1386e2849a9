/** @typedef {{samples: Int16Array<ArrayBuffer>[], rate: number}} Take */

/**
 * Listens until `leaving` aborts. The browser's own filters are off, since they change what is measured.
 * @param {AbortSignal} leaving @param {(block: Float32Array, rate: number) => void} hear
 */
export async function listen(leaving, hear) {
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };
  const context = new AudioContext();
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const close = () => {
    for (const track of stream.getTracks()) track.stop();
    context.close();
  };
  if (leaving.aborted) return close();
  leaving.addEventListener("abort", close);
  const tap = context.createScriptProcessor(8192, 1, 1);
  tap.onaudioprocess = ({ inputBuffer }) => hear(inputBuffer.getChannelData(0), context.sampleRate);
  context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
}

/** @param {Take} take */
export const secondsOf = ({ samples, rate }) => samples.reduce((sum, block) => sum + block.length, 0) / rate;

/** Why a take cannot be used: under 2 s, no second above -40 dBFS, or over 0.1% clipped. @param {Take} take */
export function faultOf(take) {
  if (secondsOf(take) < 2) return "voice.short";
  const audible = take.samples.filter(
    (block) => block.reduce((sum, value) => sum + value * value, 0) > block.length * 328 ** 2,
  );
  if (secondsOf({ ...take, samples: audible }) < 1) return "voice.quiet";
  const clipped = take.samples.map((block) => block.filter((value) => Math.abs(value) > 32_500));
  return secondsOf({ ...take, samples: clipped }) > secondsOf(take) / 1000 ? "voice.loud" : null;
}

/** 16-bit PCM in one channel. @param {Take} take */
export function wavOf({ samples, rate }) {
  const bytes = samples.reduce((sum, block) => sum + block.byteLength, 0);
  const long = (/** @type {number[]} */ ...values) => new Uint32Array(values);
  const short = (/** @type {number[]} */ ...values) => new Uint16Array(values);
  return new Blob([
    "RIFF",
    long(36 + bytes),
    "WAVEfmt ",
    long(16),
    short(1, 1),
    long(rate, 2 * rate),
    short(2, 16),
    "data",
    long(bytes),
    ...samples,
  ]);
}
