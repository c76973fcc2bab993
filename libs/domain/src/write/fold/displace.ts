import type { SupersededReason } from '#contracts';
import type { Claim } from './assertion.js';

export function repeats(newer: Claim, older: Claim): boolean {
  return newer.value === older.value && newer.stance === older.stance;
}

/** Why a newer claim leaves no room for an older one of its topic, or null if both can hold. */
export function displacement(newer: Claim, older: Claim): SupersededReason | null {
  if (repeats(newer, older) || !conflicts(newer, older)) return null;
  if (newer.corrects) return 'corrected';
  return newer.stance === 'denies' ? 'ended' : 'changed';
}

function conflicts(newer: Claim, older: Claim): boolean {
  if (newer.stance !== older.stance) {
    const denial = newer.stance === 'denies' ? newer : older;
    return denial.value === null || newer.value === older.value;
  }
  if (newer.stance === 'denies') return false;
  return newer.exclusive || (newer.replaces !== null && newer.replaces === older.value);
}
