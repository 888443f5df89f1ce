import type { JSX } from "preact";
import type { Diagnostic } from "../generated/engine";
import { bareName } from "../project/project";
import { capitalised } from "../words";

/** The library puts names between backticks. */
export function Marked({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}

export function Problem({ diagnostic }: { diagnostic: Diagnostic }): JSX.Element {
  const { severity, message, notes, help, file, span } = diagnostic;
  const place = file && span ? [`in ${bareName(file)}, line ${span.line}`] : [];
  return (
    <div class={`problem ${severity}`} role={severity === "error" ? "alert" : undefined}>
      <p>
        <b>
          {capitalised(severity)}: <Marked text={message} />
        </b>
      </p>
      {place.length + notes.length > 0 && (
        <p>
          <Marked text={capitalised([...place, ...notes].join("; "))} />
        </p>
      )}
      {help.map((line) => (
        <p key={line}>
          <Marked text={capitalised(line)} />
        </p>
      ))}
    </div>
  );
}
