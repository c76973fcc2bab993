import { type ReactNode, type SubmitEvent, useId, useState } from 'react';
import { capitalised } from './format.js';

/** A form's handler, which is given its fields by name. */
export function submitting(
  handle: (field: (name: string) => string, form: HTMLFormElement) => void,
): (event: SubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    handle((name) => {
      const value = data.get(name);
      return typeof value === 'string' ? value : '';
    }, event.currentTarget);
  };
}

/** What is being typed, which starts again whenever the settled value changes. */
export function useDraft(settled: string): [string, (draft: string) => void] {
  const [state, setState] = useState({ settled, draft: settled });
  if (state.settled !== settled) setState({ settled, draft: settled });
  return [
    state.draft,
    (draft) => {
      setState({ settled, draft });
    },
  ];
}

export function Field({
  label,
  grows,
  children,
}: {
  label: ReactNode;
  grows?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <label className={grows ? 'field grows' : 'field'}>
      <span>{label}</span>
      {children}
    </label>
  );
}

interface Choosing<Value extends string> {
  label: string;
  value: Value;
  options: readonly Value[];
  nameOf?: (value: Value) => string;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({
  label,
  value,
  options,
  nameOf = capitalised,
  disabled,
  onChange,
}: Choosing<Value>): ReactNode {
  return (
    <Field label={label}>
      <select
        value={value}
        disabled={disabled}
        onChange={({ target }) => {
          onChange(options[target.selectedIndex] ?? value);
        }}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** A few options side by side. They are radio buttons, so the arrow keys move among them. */
export function Choice<Value extends string>({
  label,
  value,
  options,
  nameOf = capitalised,
  onChange,
}: Choosing<Value>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="choice">
      {options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => {
              onChange(option);
            }}
          />
          {nameOf(option)}
        </label>
      ))}
    </div>
  );
}

/** The option that a parameter names, or else the first. */
export function oneOf<Value extends string>(
  options: readonly [Value, ...Value[]],
  given: string | null,
): Value {
  return options.find((option) => option === given) ?? options[0];
}
