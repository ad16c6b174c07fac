import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { answer, api, ofSync } from "../api/client";
import type { Sync, VerificationRequest } from "../api/types";
import { addressOf } from "../sync/address";

/** Starts a verification, with or without repair, and goes to where it shows. */
export function useVerify(sync: Sync) {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: (body: VerificationRequest) =>
      answer(api.POST("/syncs/{id}/verifications", { ...ofSync(sync.id), body })),
    onSuccess: () => navigate(addressOf(sync.name, "verifications")),
  });
}
