import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api } from "../api/client";
import { Button } from "../widgets/Button";
import { errorAt, TextField } from "../widgets/fields";
import { ErrorNotice } from "../widgets/Notice";

export function PasswordForm() {
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const signIn = useMutation({
    mutationFn: () => answer(api.POST("/session", { body: { username, password } })),
    gcTime: 0,
  });
  return (
    <form
      className="card stack narrow"
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate();
      }}
    >
      <h1>Sign in</h1>
      <TextField
        label="Username"
        autoComplete="username"
        autoFocus
        value={username}
        onChange={setUsername}
        error={errorAt("username", signIn.error)}
      />
      <TextField
        label="Password"
        type="password"
        autoComplete="current-password"
        value={password}
        onChange={setPassword}
        error={errorAt("password", signIn.error)}
      />
      <ErrorNotice error={signIn.error} besides={["username", "password"]} />
      <Button type="submit" look="primary" isPending={signIn.isPending}>
        Sign in
      </Button>
    </form>
  );
}
