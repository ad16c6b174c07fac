import { Button } from "../widgets/Button";
import { Notice } from "../widgets/Notice";
import { untrustedIn } from "./certificates";

/** Shows nothing unless the error is about a certificate that is not trusted. */
export function TrustOffer({ error, onTrust }: { error: Error | null; onTrust: (fingerprint: string) => void }) {
  const fingerprint = untrustedIn(error);
  return (
    fingerprint && (
      <Notice tone="bad" title={error?.message}>
        <div className="stack">
          <p>No password was sent. Trust it only if the server&apos;s owner confirms this SHA-256 fingerprint:</p>
          <code className="fingerprint">{fingerprint}</code>
          <div>
            <Button onPress={() => onTrust(fingerprint)}>Trust this certificate</Button>
          </div>
        </div>
      </Notice>
    )
  );
}
