import type { Signal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, ComponentChildren, VNode } from 'preact';

type NativeButton = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'icon' | 'label'>;

export interface ButtonProps extends NativeButton {
  icon?: LucideIcon;
  look?: 'primary' | 'quiet' | 'danger' | 'stacked';
}

export function Button({ icon: Icon, look, children, ...rest }: ButtonProps): VNode {
  return (
    <button type="button" class={`button ${look ?? ''}`} {...rest}>
      {Icon && <Icon size={16} aria-hidden />}
      <span>{children}</span>
    </button>
  );
}

interface IconButtonProps extends NativeButton {
  icon: LucideIcon;
  /** For screen readers and the tooltip. */
  label: string;
  keys?: string;
  pressed?: boolean;
}

export function IconButton({ icon: Icon, label, keys, pressed, ...rest }: IconButtonProps): VNode {
  const tip = keys ? `${label} (${keys})` : label;
  return (
    <button type="button" class="icon-button" aria-label={label} aria-pressed={pressed} data-tip={tip} {...rest}>
      <Icon size={18} aria-hidden />
    </button>
  );
}

interface SegmentedProps<T> {
  label: string;
  /** Each value with its caption. */
  options: readonly (readonly [T, string])[];
  value: T | undefined;
  onChange(value: T): void;
}

export function Segmented<T>({ label, options, value, onChange }: SegmentedProps<T>): VNode {
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([option, caption]) => (
        <button key={caption} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {caption}
        </button>
      ))}
    </fieldset>
  );
}

/** A caption beside the one control that is its child. */
export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface NumberFieldProps {
  label: string;
  /** Only ever set to a whole number within the limits. */
  value: Signal<number>;
  min: number;
  max: number;
}

export function NumberField({ label, value, min, max }: NumberFieldProps): VNode {
  return (
    <Field label={label}>
      <input
        type="number"
        min={min}
        max={max}
        value={value.value}
        onInput={({ currentTarget }) => {
          if (currentTarget.value && currentTarget.validity.valid) value.value = currentTarget.valueAsNumber;
        }}
        onBlur={({ currentTarget }) => {
          currentTarget.valueAsNumber = value.value;
        }}
      />
    </Field>
  );
}

interface CheckboxProps {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

export function Checkbox({ checked, disabled, onChange, children }: CheckboxProps): VNode {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface SectionProps {
  title: string;
  /** Shown at the right of the title. */
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, action, children }: SectionProps): VNode {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {action}
      </header>
      {children}
    </section>
  );
}

/** Names and their values. Rows that are not arrays are left out, so that a row can be conditional. */
export function Facts({
  rows,
}: {
  rows: readonly (readonly [string, ComponentChildren] | false | null | undefined)[];
}): VNode {
  return (
    <dl class="facts">
      {rows.map(
        (row, index) =>
          row && (
            <div key={index}>
              <dt>{row[0]}</dt>
              <dd>{row[1]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export const Swatch = ({ color }: { color: string }): VNode => <i class="swatch" style={{ background: color }} />;
