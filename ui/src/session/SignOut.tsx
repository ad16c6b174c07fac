import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";
import { answer, api } from "../api/client";
import { Button } from "../widgets/Button";
import { FormDialog } from "../widgets/FormDialog";

export function SignOut({ name }: { name: string }) {
  const signOut = useMutation({
    mutationFn: () => answer(api.DELETE("/session")),
    // A fresh page holds nothing of what this user saw.
    onSuccess: () => location.reload(),
  });
  return (
    <>
      <Button look="bare" icon={LogOut} aria-label={`Sign out ${name}`} onPress={() => signOut.mutate()}>
        <span className="wide-only">{name}</span>
      </Button>
      {signOut.error && (
        <FormDialog
          title="You are still signed in"
          action="Sign out"
          request={signOut}
          onSubmit={() => signOut.mutate()}
          onClose={signOut.reset}
        >
          <p>The service did not end the session.</p>
        </FormDialog>
      )}
    </>
  );
}
