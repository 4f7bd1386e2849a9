import { pageData } from "../shared/dom.js";
import { finishDrawing } from "../shared/figure.js";
import { auditSection, confounderSection, subgroupSection } from "./checks.js";
import { motorSection, scaleSection } from "./clinical.js";
import { comparisonSection } from "./comparisons.js";
import { correlationSection } from "./correlations.js";
import { experimentSections } from "./experiments.js";
import { driverSection, featureSection } from "./features.js";
import { opening } from "./opening.js";
import { paperSection } from "./paper.js";
import { participantSection, qualitySection } from "./participants.js";
import { externalSection, performanceSection } from "./performance.js";
import { sumSection } from "./sums.js";
import { syntheticSection } from "./synthetic.js";

const sections = [
  opening,
  participantSection,
  qualitySection,
  performanceSection,
  externalSection,
  auditSection,
  comparisonSection,
  motorSection,
  scaleSection,
  featureSection,
  sumSection,
  correlationSection,
  driverSection,
  syntheticSection,
  subgroupSection,
  confounderSection,
  experimentSections,
  paperSection,
];

/** @type {import("./results").Results} */
const results = pageData();
document.querySelector("main")?.replaceChildren(...sections.flatMap((draw) => draw(results) ?? []));
finishDrawing();
