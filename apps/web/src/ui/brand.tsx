import type { ReactNode } from 'react';

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src="icon.svg" alt="" width={28} height={28} />
      Tallyline
    </span>
  );
}
