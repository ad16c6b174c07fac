import { useOutletContext } from "react-router";
import type { Lag, Sync } from "../api/types";
import type { Changes } from "../definition/draft";

export interface ShownSync {
  sync: Sync;
  lag: Lag | undefined;
  lagError: Error | null;
  /** Unsaved settings, which outlast a visit to another tab. */
  edits: Changes;
  setEdits: (edits: Changes) => void;
}

/** The sync whose page holds this tab. */
export const useSync = () => useOutletContext<ShownSync>();
