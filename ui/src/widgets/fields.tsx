import { Check, ChevronDown, Search } from "lucide-react";
import { useState, type ReactNode } from "react";
import * as Aria from "react-aria-components";
import { problemOf } from "../api/client";

/** What a refusal says of this field, if it names it. */
export function errorAt(field: string, error: Error | null): string | undefined {
  const problem = problemOf(error);
  return problem?.field === field ? `${problem.detail} ${problem.mend}` : undefined;
}

interface Labelled {
  label: string;
  hint?: ReactNode;
  error?: string;
  placeholder?: string;
}

function Remarks({ hint, error }: Pick<Labelled, "hint" | "error">) {
  return (
    <>
      {hint && !error && <Aria.Text slot="description">{hint}</Aria.Text>}
      <Aria.FieldError>{error && <span role="alert">{error}</span>}</Aria.FieldError>
    </>
  );
}

/** The service checks all input, so the browser never holds a form back. */
const checkedByService = (error?: string) => ({ validationBehavior: "aria", isInvalid: error !== undefined }) as const;

type TextProps = Labelled & Aria.TextFieldProps & { multiline?: boolean };

export function TextField({ label, hint, error, placeholder, multiline, ...rest }: TextProps) {
  const typing = { placeholder, spellCheck: false, autoCapitalize: "none" };
  return (
    <Aria.TextField className="field" autoComplete="off" {...checkedByService(error)} {...rest}>
      <Aria.Label>{label}</Aria.Label>
      {multiline ? <Aria.TextArea rows={3} {...typing} /> : <Aria.Input {...typing} />}
      <Remarks hint={hint} error={error} />
    </Aria.TextField>
  );
}

type ListProps = Labelled & { value: string[]; onChange: (names: string[]) => void; multiline?: boolean };

/** Names with commas between them, or one a line, where there are none to choose from. */
export function ListField({ value, onChange, ...rest }: ListProps) {
  // The text keeps the separator that has no name after it yet.
  const [text, setText] = useState("");
  const namesIn = (typed: string) =>
    typed
      .split(rest.multiline ? "\n" : ",")
      .map((name) => name.trim())
      .filter(Boolean);
  return (
    <TextField
      {...rest}
      value={namesIn(text).join() === value.join() ? text : value.join(rest.multiline ? "\n" : ", ")}
      onChange={(typed) => {
        setText(typed);
        onChange(namesIn(typed));
      }}
    />
  );
}

export interface Option {
  id: string;
  label?: string;
  note?: string;
}

type SelectProps<M extends "single" | "multiple"> = Labelled &
  Pick<Aria.SelectProps<Option, M>, "value" | "onChange" | "selectionMode"> & { options: readonly Option[] };

export function Select<M extends "single" | "multiple" = "single">(props: SelectProps<M>) {
  const { label, hint, error, options, ...rest } = props;
  return (
    <Aria.Select<Option, M> className="field" {...checkedByService(error)} {...rest}>
      <Aria.Label>{label}</Aria.Label>
      <Aria.Button className="select">
        <Aria.SelectValue>{({ selectedText }) => selectedText || rest.placeholder}</Aria.SelectValue>
        <ChevronDown />
      </Aria.Button>
      <Remarks hint={hint} error={error} />
      <Aria.Popover className="popover">
        <Aria.ListBox>
          {options.map(({ id, label = id, note }) => (
            <Aria.ListBoxItem className="item" key={id} id={id} textValue={label}>
              <Check className="tick" />
              <Aria.Text slot="label">{label}</Aria.Text>
              {note && <Aria.Text slot="description">{note}</Aria.Text>}
            </Aria.ListBoxItem>
          ))}
        </Aria.ListBox>
      </Aria.Popover>
    </Aria.Select>
  );
}

export function SearchField({ label, ...rest }: { label: string } & Aria.SearchFieldProps) {
  return (
    <Aria.SearchField className="search" aria-label={label} {...rest}>
      <Search />
      <Aria.Input placeholder={label} spellCheck={false} />
    </Aria.SearchField>
  );
}
