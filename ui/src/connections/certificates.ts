import { problemOf } from "../api/client";
import type { Connection } from "../api/types";

export type Certificates = Record<"ca" | "fingerprint" | "clientCertificate" | "clientKey", string>;

export function certificatesOf(connection?: Connection): Certificates {
  const tls = connection?.tls;
  return {
    ca: tls?.ca ?? "",
    fingerprint: tls?.fingerprint ?? "",
    clientCertificate: tls?.clientCertificate ?? "",
    clientKey: "",
  };
}

/** Without the fields that were left empty. */
export function asRequest(certificates: Certificates): Partial<Certificates> {
  return Object.fromEntries(Object.entries(certificates).filter(([, value]) => value.trim()));
}

/** The fingerprint of the certificate that a refusal is about, if it is about one. */
export function untrustedIn(error: Error | null): string | undefined {
  const problem = problemOf(error);
  return problem?.field === "tls.fingerprint" ? /(?:[\dA-F]{2}:){31}[\dA-F]{2}/.exec(problem.mend)?.[0] : undefined;
}

export function describeTls({ mode, ca, fingerprint }: NonNullable<Connection["tls"]>): string {
  const authority = ca ? "its own authority" : "Java's authorities";
  switch (mode) {
    case "DISABLED":
      return "Off";
    case "PREFERRED":
      return "If the server offers it; not checked";
    case "REQUIRED":
      return "On; not checked";
    case "VERIFY_CA":
    case "VERIFY_IDENTITY":
      return fingerprint
        ? "On, with a pinned certificate"
        : `On; checked against ${authority}${mode === "VERIFY_CA" ? ", but not for its host" : ""}`;
  }
}
