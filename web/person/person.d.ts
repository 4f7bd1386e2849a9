// What a person's page draws. Without a score, it has none of the optional parts.

type Estimate = import("../shared/format.js").Estimate;

export interface Person {
  participant: string;
  occasion: string;
  note: string;
  /** The result of the model's evaluation. */
  model: string;
  usable: boolean;
  simulated: boolean;
  reference: string;
  estimates?: ({ name: string; predictable: boolean } & Estimate)[];
  probabilities?: ({ name: string } & Estimate)[];
  horizon?: number;
  /** Empty where times are in years. */
  time_column?: string;
  /** As a probability. */
  threshold?: number;
  predicted?: string;
  measures?: {
    name: string;
    unit: string;
    value: number;
    expected: number | null;
    t: number | null;
    below: number | null;
    adjusted: boolean;
  }[];
}
