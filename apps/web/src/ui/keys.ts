import type { KeyboardEvent } from 'react';

/** The key belongs to an input method. Safari ends the composition first, and tells only by the code 229. */
export const isComposing = ({ nativeEvent, keyCode }: KeyboardEvent): boolean =>
  nativeEvent.isComposing || keyCode === 229;
