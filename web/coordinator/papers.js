/** @typedef {Partial<import("./api").PlannedTask>} Plan */

/** The tasks of each paper, with their keyboards. All others are switched off. @type {Record<string, Record<string, Plan>>} */
export const papers = {
  "Holmes et al. 2022": {
    copy: { keyboard: "both" },
    picture: { keyboard: "physical" },
    conversation: { keyboard: "touch" },
  },
  "Ntracha et al. 2020": { writing: { keyboard: "touch", times: 4 }, everyday: {} },
  "Hossain et al. 2021": { sentence: { keyboard: "touch" } },
  "Adams 2017": { everyday: {} },
};
