import { useQuery } from "@tanstack/react-query";
import { sessionQuery } from "../api/queries";
import { PasswordForm } from "./PasswordForm";
import { TokenForm } from "./TokenForm";

export function SignIn() {
  const hasUsers = useQuery({ ...sessionQuery, refetchInterval: false, refetchOnMount: false }).data?.hasUsers;
  return (
    <>
      <title>Sign in · Tidemark</title>
      {hasUsers ? <PasswordForm /> : <TokenForm />}
    </>
  );
}
