import { stored } from '../api/stored.js';

export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

const chosen = stored('localStorage', 'theme');

export function storedTheme(): Theme {
  return THEMES.find((theme) => theme === chosen.get()) ?? 'system';
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  chosen.set(theme === 'system' ? null : theme);
}
