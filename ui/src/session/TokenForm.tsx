import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useSearchParams } from "react-router";
import { answer, api } from "../api/client";
import { Button } from "../widgets/Button";
import { errorAt, TextField } from "../widgets/fields";
import { ErrorNotice } from "../widgets/Notice";

/** Also takes the code of the link that the service prints at its start. */
export function TokenForm() {
  const [token, setToken] = useState("");
  const [address, setAddress] = useSearchParams();
  const { mutate, error, isPending } = useMutation({
    mutationFn: (given: string) => answer(api.POST("/session", { body: { token: given } })),
    gcTime: 0,
  });
  const code = address.get("code");
  // A code works once, and an effect may run twice.
  const sent = useRef<string>(null);
  useEffect(() => {
    if (code !== null && code !== sent.current) {
      sent.current = code;
      setAddress({}, { replace: true });
      mutate(code);
    }
  }, [code, mutate, setAddress]);
  return (
    <form
      className="card stack narrow"
      onSubmit={(event) => {
        event.preventDefault();
        mutate(token);
      }}
    >
      <h1>Sign in</h1>
      <TextField
        label="Token"
        type="password"
        autoFocus
        hint="Unless tokens are configured, it is in the file admin.token of the data directory. The link that Tidemark prints at its start signs you in too."
        value={token}
        onChange={setToken}
        error={errorAt("token", error)}
      />
      <ErrorNotice error={error} besides={["token"]} />
      <Button type="submit" look="primary" isPending={isPending}>
        Sign in
      </Button>
    </form>
  );
}
