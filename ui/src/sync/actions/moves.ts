import type { Sync } from "../../api/types";
import { selectsMany } from "../../definition/selection";

export const LOAD_AGAIN = {
  id: "earliest",
  label: "Load again",
  effect:
    "The whole source is read again. In a table its rows overwrite their copies; a topic or files get them once more.",
};
const TO_VALUE = {
  id: "value",
  label: "Go to a value",
  effect:
    "A lower value reads rows again, and they overwrite their copies. A higher one leaves out the rows between for good.",
};
const PAST_LOST = {
  id: "remaining",
  label: "Skip lost records",
  effect: "Records that the brokers no longer hold are given up. All others are still read.",
};
const TO_END = {
  id: "latest",
  label: "Skip to the end",
  effect: "Rows that are not in the target yet are left out for good.",
};

/** Where the offset of a sync with this source can go. */
export function movesOf(source: Sync["source"]) {
  if (source.topic ?? source.topicPattern) {
    return [LOAD_AGAIN, PAST_LOST, TO_END];
  }
  if (source.mode !== "incremental") {
    return [LOAD_AGAIN];
  }
  return selectsMany(source) ? [LOAD_AGAIN, TO_END] : [LOAD_AGAIN, TO_VALUE, TO_END];
}
