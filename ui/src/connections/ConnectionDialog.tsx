import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api, ofConnection } from "../api/client";
import type { Connection } from "../api/types";
import { integerIn } from "../definition/draft";
import type { Medium } from "../definition/ends";
import { errorAt, TextField } from "../widgets/fields";
import { FormDialog } from "../widgets/FormDialog";
import { Segments } from "../widgets/Segments";
import { CertificateFields } from "./CertificateFields";
import { asRequest, certificatesOf, type Certificates } from "./certificates";
import { mediumOf } from "./engine";
import { exampleOf, type Side } from "./examples";
import { TrustOffer } from "./TrustOffer";

const KINDS = [
  { id: "database", label: "Database" },
  { id: "kafka", label: "Kafka" },
  { id: "files", label: "Files" },
] as const;

interface Props {
  existing?: Connection;
  side?: Side;
  onSaved?: (connection: Connection) => void;
  onClose: () => void;
}

export function ConnectionDialog({ existing, side, onSaved, onClose }: Props) {
  const [values, setValues] = useState({
    name: existing?.name ?? "",
    url: existing?.url ?? "",
    username: existing?.username ?? "",
    password: "",
    maxConnections: String(existing?.maxConnections ?? ""),
  });
  const [certificates, setCertificates] = useState(certificatesOf(existing));
  const [passwordless, setPasswordless] = useState(false);
  const [chosen, setChosen] = useState<Medium>(mediumOf(existing?.url));
  // A pasted URL says what it is.
  const medium = /^\s*(jdbc|kafka|file|s3):/i.test(values.url) ? mediumOf(values.url) : chosen;
  const example = exampleOf(medium, side ?? "source");
  const hasLogin = example.accountHint !== undefined;
  const body = {
    ...values,
    // A plain path is a folder.
    url: medium === "files" && mediumOf(values.url) !== "files" ? `file:${values.url.trim()}` : values.url,
    ...(hasLogin ? {} : { username: "", password: "" }),
    maxConnections:
      medium === "database" && values.maxConnections.trim() ? (integerIn(values.maxConnections) as number) : null,
  };
  const save = useMutation({
    mutationFn: (trusted: Certificates) => {
      const tls = hasLogin ? asRequest(trusted) : null;
      return answer(
        existing
          ? api.PUT("/connections/{name}", {
              ...ofConnection(existing.name),
              body: { ...body, tls, password: body.password || (passwordless ? "" : null) },
            })
          : api.POST("/connections", { body: { ...body, tls } }),
      );
    },
    onSuccess: (connection) => {
      onSaved?.(connection);
      onClose();
    },
    gcTime: 0,
  });
  const bind = (field: keyof typeof values) => ({
    value: values[field],
    onChange: (value: string) => setValues({ ...values, [field]: value }),
    error: errorAt(field, save.error),
  });
  return (
    <FormDialog
      title={existing ? `Edit ${existing.name}` : "Add a connection"}
      action="Test and save"
      request={save}
      fields={[
        ...Object.keys(values).filter((field) => !existing || field !== "name"),
        ...Object.keys(certificates).map((field) => `tls.${field}`),
      ]}
      onSubmit={() => save.mutate(certificates)}
      onClose={onClose}
    >
      {!existing && (
        <div>
          <Segments
            label="Kind"
            value={medium}
            options={KINDS.filter(({ id }) => id !== "files" || side !== "source")}
            onChange={(kind) => {
              setChosen(kind);
              setValues({ ...values, url: "" });
            }}
          />
        </div>
      )}
      {!existing && <TextField label="Name" placeholder={example.name} autoFocus {...bind("name")} />}
      <TextField label="URL" placeholder={example.url} hint={example.urlHint} {...bind("url")} />
      {hasLogin && (
        <>
          <TextField label="Username" hint={example.accountHint} {...bind("username")} />
          <TextField
            label="Password"
            type="password"
            autoComplete="new-password"
            hint={
              existing
                ? "Leave it empty to keep it, if the server and the username stay, and TLS gets no weaker."
                : "Stored encrypted, and never shown again."
            }
            {...bind("password")}
          />
          {existing && !values.password && (
            <label className="row">
              <input type="checkbox" checked={passwordless} onChange={() => setPasswordless(!passwordless)} />
              The account has no password
            </label>
          )}
          <TrustOffer
            error={save.error}
            onTrust={(fingerprint) => {
              const pinned = { ...certificates, ca: "", fingerprint };
              setCertificates(pinned);
              save.mutate(pinned);
            }}
          />
          <CertificateFields
            value={certificates}
            onChange={setCertificates}
            error={save.error}
            hasStoredKey={Boolean(existing?.tls?.clientCertificate)}
          />
        </>
      )}
      {medium === "database" && (
        <details open={existing?.maxConnections != null || bind("maxConnections").error !== undefined}>
          <summary>More options</summary>
          <TextField
            label="Most connections"
            inputMode="numeric"
            placeholder="No limit"
            hint="For all syncs together. A sync that could exceed it is refused."
            {...bind("maxConnections")}
          />
        </details>
      )}
    </FormDialog>
  );
}
