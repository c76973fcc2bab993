import type { ReactNode } from 'react';
import mark from '../styles/mark.svg';

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src={mark} alt="" width="26" height="26" />
      Annals
    </span>
  );
}
