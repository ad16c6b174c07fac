import type { ReactNode } from "react";
import { problemOf } from "../api/client";
import type { Field } from "../definition/settings";

interface Props {
  summary: string;
  fields: readonly Field[];
  error: Error | null;
  children: ReactNode;
}

/** Folded fields, which open when one of them is refused. */
export function Unfolding({ summary, fields, error, children }: Props) {
  const faulty = fields.some((field) => field === problemOf(error)?.field);
  return (
    <details
      ref={(details) => {
        if (details && faulty) {
          details.open = true;
        }
      }}
    >
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
