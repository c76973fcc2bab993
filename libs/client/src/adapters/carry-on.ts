export interface Forgiving<Step extends string> {
  /** Hears of each failure of Annals, after which the agent carries on. By default it warns. */
  readonly onError?: ((error: unknown, step: Step) => unknown) | undefined;
}

export function report<Step extends string>(
  { onError = warn }: Forgiving<Step>,
  error: unknown,
  step: Step,
): void {
  callHook(() => onError(error, step));
}

/** A hook that throws or rejects must not stop the agent either. */
export function callHook(hook: () => unknown): void {
  new Promise((resolve) => {
    resolve(hook());
  }).catch((error: unknown) => {
    warn(error, 'hook');
  });
}

function warn(error: unknown, step: string): void {
  console.warn(`Annals (${step}): ${error instanceof Error ? error.message : String(error)}`);
}
