import type { Sync } from "../../api/types";
import { draftOf } from "../../definition/draft";
import { canBeVerified } from "../../definition/ends";
import { settingsOf, type NamedTable } from "../../definition/overrides";

const FATES: Record<string, string> = {
  ignore: "stay",
  delete: "are deleted",
  mark: "are marked as deleted",
};

/** What a load or a repair does with the rows that the source lacks, in one table or in all. */
export function fateOfExtraRows(sync: Sync, table?: NamedTable): string {
  if (!canBeVerified(sync)) {
    return "";
  }
  const sentence = (deletes: string) => `Rows that only the target has ${FATES[deletes] ?? deletes}.`;
  if (table) {
    return sentence(settingsOf(draftOf(sync), table).get("deletes") ?? sync.deletes);
  }
  const exceptions = Object.entries(sync.overrides).flatMap(([key, { deletes }]) =>
    deletes && deletes !== sync.deletes ? `In ${key} they ${FATES[deletes] ?? deletes}.` : [],
  );
  return [sentence(sync.deletes), ...exceptions].join(" ");
}
