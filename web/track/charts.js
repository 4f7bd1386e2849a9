/** @import { Course, Measure, Person, Tracking } from "./tracking" */
import { blue, grey, label, red } from "../shared/figure.js";
import { changesOf, dayMs, daysOf, titleOf } from "./words.js";

/** @param {number} first @param {number} last */
function timeAxis(first, last) {
  const format = last - first > 240 * dayMs ? "%b %Y" : "%-d %b";
  return {
    field: "at",
    type: "temporal",
    title: null,
    scale: { type: "utc" },
    axis: { format, tickCount: 6, labelOverlap: true, labelSeparation: 8 },
  };
}

/** A few wild days must not flatten the rest, so they are drawn at the edge. @param {Course[]} courses */
function heightRange(courses) {
  const values = courses.flatMap((course) => course.values).sort((a, b) => a - b);
  const steady = courses.flatMap(({ baseline, levels }) => [...(baseline?.range ?? []), ...levels]);
  const known = steady.filter((value) => value != null);
  const ends = known.length > 0 ? known : values;
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const room = (high - low) / 2;
  const bottom = Math.min(low, Math.max(values[0], low - room));
  return [
    values[0] >= 0 ? Math.max(0, bottom) : bottom,
    Math.max(high, Math.min(values[values.length - 1], high + room)),
  ];
}

/** The line of seven-day levels, broken at gaps that are long for this person. @param {Course[]} courses */
function levelPoints(courses) {
  let part = 0;
  return courses.flatMap(({ days, levels }) => {
    const longGap = Math.max(14, (5 * (days[days.length - 1] - days[0])) / days.length);
    return levels.map((value, i) => {
      if (i === 0 || days[i] - days[i - 1] > longGap) part += 1;
      return { at: days[i] * dayMs, value, part };
    });
  });
}

/**
 * One measure of one person: the days, their level, the usual range, changes and events.
 * @param {Measure} measure @param {Course[]} courses @param {Person} person @param {number} baselineDays
 */
export function courseChart(measure, courses, person, baselineDays) {
  const span = daysOf(person);
  const [first, last] = [(span[0] - 1) * dayMs, (span[span.length - 1] + 1) * dayMs];
  const x = timeAxis(first, last);
  const [low, high] = heightRange(courses);
  const scale = { domain: [low, high], zero: false, nice: false, padding: 5 };
  const y = { field: "value", type: "quantitative", title: null, scale, axis: { tickCount: 4, minExtent: 40 } };
  const points = courses.flatMap(({ days, values, baseline }) =>
    days.map((day, i) => ({
      at: day * dayMs,
      value: Math.min(high, Math.max(low, values[i])),
      colour: baseline && i < baselineDays ? "#222" : grey,
      shape: values[i] > high ? "triangle-up" : values[i] < low ? "triangle-down" : "circle",
    })),
  );
  const bands = courses.flatMap(({ baseline, days }) =>
    baseline
      ? {
          at: days[0] * dayMs,
          to: days[days.length - 1] * dayMs,
          value: Math.max(low, baseline.range[0]),
          top: baseline.range[1],
        }
      : [],
  );
  const flags = courses.flatMap(({ changes, days }) =>
    changes.map(({ flagged, ended }) => ({ at: flagged * dayMs, to: (ended ?? days[days.length - 1]) * dayMs })),
  );
  const events = person.events
    .map(({ day }, i) => ({ at: day * dayMs, number: i + 1 }))
    .filter(({ at }) => at >= first && at <= last);
  const x2 = { field: "to" };
  /** @param {object[]} values @param {object} mark @param {object} encoding */
  const layer = (values, mark, encoding) => (values.length > 0 ? [{ data: { values }, mark, encoding }] : []);
  return {
    title: { text: titleOf(measure), fontWeight: "bold", offset: events.length > 0 ? 2 : 6 },
    width: 700,
    height: 105,
    layer: [
      // Gives all of a person's charts one span: an explicit domain of dates does not merge across layers.
      ...layer([{ at: first }, { at: last }], { type: "rule", opacity: 0, aria: false }, { x }),
      ...layer(bands, { type: "rect", color: blue, opacity: 0.12 }, { x, x2, y, y2: { field: "top" } }),
      ...layer(flags, { type: "rect", color: red, opacity: 0.1 }, { x, x2 }),
      ...layer(flags, { type: "rule", color: red, strokeWidth: 2 }, { x }),
      ...layer(events, { type: "rule", color: "#222", strokeDash: [4, 3] }, { x }),
      ...layer(events, { type: "text", color: "#222", y: -7 }, { x, text: { field: "number" } }),
      ...layer(
        points,
        { type: "point", filled: true, size: points.length > 200 ? 10 : 20, opacity: 0.75, aria: false },
        { x, y, color: { field: "colour", scale: null }, shape: { field: "shape", scale: null } },
      ),
      ...layer(levelPoints(courses), { type: "line", strokeWidth: 2 }, { x, y, detail: { field: "part" } }),
    ],
  };
}

/** A row for each person: the stretches with data, and the flags. @param {Person[]} people @param {Tracking} tracking */
export function cohortChart(people, { measures }) {
  const stretches = people.flatMap((person) => {
    const days = daysOf(person);
    /** @type {{id: string, from: number, to: number}[]} */
    const runs = [];
    days.forEach((day, i) => {
      if (i === 0 || day - days[i - 1] > 3) runs.push({ id: person.id, from: day - days[0], to: 0 });
      runs[runs.length - 1].to = day - days[0] + 1;
    });
    return runs;
  });
  const kinds = ["Flag, towards improvement", "Flag, no known direction", "Flag, towards decline"];
  const flags = people.flatMap((person) => {
    const [start] = daysOf(person);
    return changesOf(person, measures)
      .sort((a, b) => a.decline - b.decline)
      .map(({ change, decline }) => ({ id: person.id, from: change.flagged - start, kind: kinds[decline + 1] }));
  });
  const x = { field: "from", type: "quantitative", title: "Days since the person’s first day", scale: { nice: false } };
  const y = { ...label("id"), scale: { domain: people.map(({ id }) => id) }, axis: { ticks: false, domain: false } };
  const color = { ...label("kind"), scale: { domain: kinds, range: [blue, "#222", red] } };
  const shape = { ...label("kind"), scale: { domain: kinds, range: ["circle", "square", "diamond"] } };
  return {
    width: 640,
    height: { step: 14 },
    layer: [
      {
        data: { values: stretches },
        mark: { type: "rule", color: "#c4c4c4", strokeWidth: 6 },
        encoding: { x, x2: { field: "to" }, y },
      },
      ...(flags.length > 0
        ? [
            {
              data: { values: flags },
              mark: { type: "point", filled: true, size: 70, opacity: 1 },
              encoding: { x, y, color, shape },
            },
          ]
        : []),
    ],
  };
}
