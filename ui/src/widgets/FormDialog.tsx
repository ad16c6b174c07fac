import { useEffect, useRef, type ReactNode } from "react";
import { Dialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { Button } from "./Button";
import { ErrorNotice } from "./Notice";

export interface Request {
  isPending: boolean;
  error: Error | null;
}

interface Props {
  title: string;
  action: string;
  /** Whether something can be lost. */
  danger?: boolean;
  /** For a dialog that holds a table. */
  wide?: boolean;
  /** Absent if the dialog closes at once. */
  request?: Request;
  /** The API's names of the fields inside, which show their own errors. */
  fields?: readonly string[];
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function FormDialog({ title, action, danger, wide, request, fields, onSubmit, onClose, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const error = request?.error ?? null;
  useEffect(() => {
    if (error) {
      form.current?.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
    }
  }, [error]);
  // A request that was sent cannot be called back, so no Cancel is offered meanwhile.
  const sent = request?.isPending ?? false;
  return (
    <ModalOverlay className="overlay" isOpen isKeyboardDismissDisabled={sent} onOpenChange={onClose}>
      <Modal className={wide ? "modal wide" : "modal"}>
        <Dialog role={danger ? "alertdialog" : "dialog"}>
          <form
            ref={form}
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              // React would carry the event through the portal, to a form around the dialog.
              event.stopPropagation();
              onSubmit();
            }}
          >
            <Heading slot="title">{title}</Heading>
            {children}
            <ErrorNotice error={error} besides={fields} />
            <footer className="row end">
              <Button isDisabled={sent} onPress={onClose}>
                Cancel
              </Button>
              <Button type="submit" look={danger ? "danger" : "primary"} isPending={sent}>
                {action}
              </Button>
            </footer>
          </form>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
