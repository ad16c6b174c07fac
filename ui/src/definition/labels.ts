import { FIELDS, SETTINGS, type Field } from "./settings";

/** What the service tells programs to send, and the control that sends it here. The first that fits is used. */
const CONTROLS: [RegExp, string][] = [
  [/give PUT \/syncs\/\{id\}\/offset the offset earliest/g, "choose “Load again” under “Move the offset”"],
  [/give PUT \/syncs\/\{id\}\/offset the offset remaining/g, "choose “Skip lost records” under “Move the offset”"],
  [/set (?:its|the) offset to earliest/g, "choose “Load again”"],
  [/PUT \/syncs\/\{id\}\/offset with earliest/g, "“Load again”"],
  [/PUT \/syncs\/\{id\}\/offset/g, "“Move the offset”"],
  [/POST \/syncs\/\{id\}\/deletes\/confirm/g, "choose “Confirm”"],
  [/with PATCH \/syncs\/\{id\}\?reload=true/g, "in its settings"],
  [/with PUT \/syncs\/[\w.-]*\w/g, "in its settings"],
  [/with PUT \/connections\/[\w.-]*\w/g, "under “Connections”"],
  [/, or set it to null in a patch/g, ""],
];

/** A field that is a plain word, such as `name`, cannot be told from the sentence around it. */
const NAMES = FIELDS.filter((field) => /[.A-Z]/.test(field)).map((field) => field.replace(".", "\\."));
const NAMED = new RegExp(`(?<![\\w.:'"\`])(?:${NAMES.join("|")})(?![\\w'"\`])`, "g");

/** A message of the service, with the page's labels in place of the API's fields and routes. */
export function inLabels(message: string): string {
  return CONTROLS.reduce((text, [route, control]) => text.replace(route, control), message).replace(
    NAMED,
    (field) => `“${SETTINGS[field as Field].label}”`,
  );
}
