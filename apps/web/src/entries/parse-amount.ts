/** An amount as people type it: with a currency sign, groups, a decimal comma, or through a Chinese input method. */
export function parseAmount(typed: string): number | null {
  const text = typed
    .normalize('NFKC')
    .replaceAll('。', '.')
    .replace(/[\s\p{Sc}']|[元块]$/gu, '');
  const plain = /^[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/.test(text)
    ? text.replaceAll(',', '')
    : /^(\d+|\d{1,3}(\.\d{3})+),\d{1,2}$/.test(text)
      ? text.replaceAll('.', '').replace(',', '.')
      : text;
  return /^(\d+\.?\d*|\.\d+)$/.test(plain) && Number(plain) > 0 ? Number(plain) : null;
}
