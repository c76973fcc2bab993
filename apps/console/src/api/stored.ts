export interface Stored {
  get(): string | null;
  set(value: string | null): void;
}

/** A browser may refuse storage, and then a value lasts only as long as the page. */
export function stored(kind: 'localStorage' | 'sessionStorage', name: string): Stored {
  let held: string | null = null;
  return {
    get() {
      try {
        return held ?? window[kind].getItem(`annals.${name}`);
      } catch {
        return null;
      }
    },
    set(value) {
      held = value;
      try {
        if (value === null) window[kind].removeItem(`annals.${name}`);
        else window[kind].setItem(`annals.${name}`, value);
      } catch {
        return;
      }
    },
  };
}
