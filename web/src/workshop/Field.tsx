// One line of the form.

import { useSignal } from "@preact/signals";
import type { JSX, TargetedEvent } from "preact";
import { useId } from "preact/hooks";
import { stringify } from "yaml";
import type { KeyKind } from "../generated/engine";
import { readValue } from "../project/edit";
import { spaced } from "../words";

/** Plainer words for some values. Any other is shown as the rule file spells it. */
const WORDS: Record<string, string> = {
  war: "There is a war",
  discard: "The cards leave the game",
  carry: "The cards stay for the next trick",
  back: "Everyone takes theirs back",
  tied: "Those who tied",
  out: "You are out",
  stake_less: "Stake fewer cards",
  last_card: "Fight on with your last card",
  draw: "The game is a draw",
  bottom: "Under your pile",
  won_pile: "Aside, to play later",
  score_pile: "Aside, only to count",
  random: "Mixed up",
  seat: "Player by player",
  played: "As they were laid",
  chosen: "The winner chooses",
};

interface Props {
  label: string;
  help?: string;
  kind: KeyKind;
  value: unknown;
  placeholder?: string;
  /** Only for a flag. */
  disabled?: boolean;
  onChange: (value: unknown) => void;
}

function asText(value: unknown): string {
  if (value === null || value === undefined) return "";
  return typeof value === "string"
    ? value
    : stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trim();
}

function Control({ id, kind, value, placeholder, disabled, onChange }: Props & { id: string }): JSX.Element {
  const typing = useSignal<string>();
  if (kind.type === "flag")
    return (
      <input
        id={id}
        type="checkbox"
        disabled={disabled}
        checked={value === true}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    );
  if (kind.type === "word") {
    return (
      <select id={id} value={asText(value)} onChange={(event) => onChange(event.currentTarget.value)}>
        {kind.words.map((word) => (
          <option key={word} value={word}>
            {WORDS[word] ?? spaced(word)}
          </option>
        ))}
      </select>
    );
  }
  const read = (typed: string): unknown =>
    typed.trim() === "" ? null : kind.type === "text" ? typed : readValue(typed);
  // What is being typed belongs to the input until it is entered, however often the page is drawn meanwhile.
  const shared = {
    id,
    placeholder,
    value: typing.value ?? asText(value),
    onInput: (event: TargetedEvent<HTMLInputElement>) => (typing.value = event.currentTarget.value),
    onChange: (event: TargetedEvent<HTMLInputElement>) => {
      onChange(read(event.currentTarget.value));
      typing.value = undefined;
    },
  };
  if (kind.type !== "number") return <input type="text" {...shared} />;
  return <input type="number" min={kind.least} max={kind.most} step={kind.is_whole ? 1 : "any"} {...shared} />;
}

export function Field(props: Props): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{spaced(props.label)}</label>
      <Control id={id} {...props} />
      {props.help && <small>{props.help}</small>}
    </div>
  );
}

type FlagProps = Pick<Props, "label" | "help" | "disabled"> & { value: boolean; onChange: (isOn: boolean) => void };

export function Flag({ onChange, ...props }: FlagProps): JSX.Element {
  return <Field {...props} kind={{ type: "flag" }} onChange={(value) => onChange(value === true)} />;
}
