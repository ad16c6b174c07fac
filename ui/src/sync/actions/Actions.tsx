import { useMutation, useQuery } from "@tanstack/react-query";
import { Ellipsis, Gauge, History, Pause, Pencil, Play, ShieldCheck, Trash2, Wrench } from "lucide-react";
import { useState } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { useNavigate } from "react-router";
import { answer, api, ofSync, problemOf } from "../../api/client";
import { sessionQuery } from "../../api/queries";
import type { Lag, Sync } from "../../api/types";
import { canBeVerified } from "../../definition/ends";
import { restOf } from "../../health/health";
import { RepairDialog } from "../../verification/RepairDialog";
import { useVerify } from "../../verification/useVerify";
import { Button } from "../../widgets/Button";
import { ErrorNotice } from "../../widgets/Notice";
import { addressOf } from "../address";
import { DeleteDialog } from "./DeleteDialog";
import { OffsetDialog } from "./OffsetDialog";
import { RescaleDialog } from "./RescaleDialog";

/** That the service did not answer is shown for at least this long, and then until it does. */
const READING_MILLIS = 5000;

export function Actions({ sync, lag }: { sync: Sync; lag: Lag | undefined }) {
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"repair" | "rescale" | "offset" | "delete">();
  const close = () => setDialog(undefined);
  const stopped = ["PAUSING", "PAUSED", "FAILED"].includes(sync.state) && !restOf(sync);
  const toggle = useMutation({
    mutationFn: () => answer(api.POST(stopped ? "/syncs/{id}/resume" : "/syncs/{id}/pause", ofSync(sync.id))),
  });
  const verify = useVerify(sync);
  const last = verify.submittedAt > toggle.submittedAt ? verify : toggle;
  const answeredAt = useQuery({ ...sessionQuery, refetchInterval: false, refetchOnMount: false }).dataUpdatedAt;
  const isBack = !problemOf(last.error) && answeredAt > last.submittedAt + READING_MILLIS;
  const error = isBack ? null : last.error;
  return (
    <>
      <div className="row">
        {sync.state !== "FINISHED" && (
          <Button
            look={stopped ? "primary" : "plain"}
            icon={stopped ? Play : Pause}
            isPending={toggle.isPending}
            onPress={() => toggle.mutate()}
          >
            {stopped ? "Resume" : "Pause"}
          </Button>
        )}
        {canBeVerified(sync) && (
          <Button icon={ShieldCheck} isPending={verify.isPending} onPress={() => verify.mutate({ repair: false })}>
            Verify
          </Button>
        )}
        <MenuTrigger>
          <Button icon={Ellipsis} aria-label="More actions" />
          <Popover className="popover" placement="bottom end">
            <Menu>
              {canBeVerified(sync) && sync.source.mode !== "once" && (
                <MenuItem className="item" onAction={() => setDialog("repair")}>
                  <Wrench /> Repair…
                </MenuItem>
              )}
              <MenuItem className="item" onAction={() => void navigate(addressOf(sync.name, "settings"))}>
                <Pencil /> Edit
              </MenuItem>
              <MenuItem className="item" onAction={() => setDialog("rescale")}>
                <Gauge /> Rescale…
              </MenuItem>
              <MenuItem className="item" onAction={() => setDialog("offset")}>
                <History /> Move the offset…
              </MenuItem>
              <MenuItem className="item inked bad" onAction={() => setDialog("delete")}>
                <Trash2 /> Delete…
              </MenuItem>
            </Menu>
          </Popover>
        </MenuTrigger>
      </div>
      {error && (
        <div className="own-line">
          <ErrorNotice error={error} />
        </div>
      )}
      {dialog === "repair" && <RepairDialog sync={sync} onClose={close} />}
      {dialog === "rescale" && <RescaleDialog sync={sync} onClose={close} />}
      {dialog === "offset" && <OffsetDialog sync={sync} lag={lag} onClose={close} />}
      {dialog === "delete" && <DeleteDialog sync={sync} onClose={close} />}
    </>
  );
}
