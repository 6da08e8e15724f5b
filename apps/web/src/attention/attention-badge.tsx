import type { ReactNode } from 'react';
import { useAttention } from './use-attention';

const MAX_SHOWN = 99;

export function AttentionBadge(): ReactNode {
  const { count } = useAttention();
  return count > 0 && <span className="badge figure">{count > MAX_SHOWN ? `${MAX_SHOWN}+` : count}</span>;
}
