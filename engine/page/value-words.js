// Values, in a few words.

import { spaced, words } from "./words.js";

/** @param {Json} value */
export function entriesOf(value) {
  return value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : undefined;
}

/** @param {{ value: Json, is_resources?: boolean }} value */
export function valueWords({ value, is_resources }) {
  if (!is_resources) return words(value);
  return (entriesOf(value) ?? [])
    .filter(([, count]) => count)
    .map(([name, count]) => `${count} ${spaced(name)}`)
    .join(", ");
}

/** Those of a holder's values that say something, each in a few words. @param {Panel} panel */
export function describeValues({ values, lasting }) {
  const told = values.filter((value) => value.value !== false && valueWords(value) !== "");
  return [
    ...told.map((value) => (value.value === true ? value.label : `${value.label} ${valueWords(value)}`)),
    ...lasting,
  ];
}
