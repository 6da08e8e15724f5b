import { amountsIn, type Reading } from '#language';
import { readMessage } from '#ledger/words';

const LABELS = {
  remark: /[，,。;\s(]{0,3}(?:备注:?|\b(?:note|remark|memo):) ?(.{1,200}?)\)?$/d,
  category:
    /[，,。;\s]{1,3}(?:(?:分类|类别)(?:[:是为]| )?|[归记算][到在入](?=.{1,8}[类里]$)|category:? |(?:file|put) (?:it )?under )([^\d\s，,。][^\d，,。]{0,29}?)(?:分?类)?里?$/d,
};

export type Labels = Partial<Record<keyof typeof LABELS, string>>;

/** Takes a remark and a category off the end of an entry: 午饭35，分类工作餐，备注和小王. */
export function splitLabels(whole: Reading): { reading: Reading; labels: Labels } {
  let reading = whole;
  const labels: Labels = {};
  for (const [field, form] of Object.entries(LABELS)) {
    const match = form.exec(reading.text);
    const [first] = amountsIn(reading);
    if (!match?.indices?.[1] || !first || first.to > match.index) continue;
    labels[field as keyof Labels] = reading.message.slice(...match.indices[1]).trim();
    reading = readMessage(reading.message.slice(0, match.index), reading.today);
  }
  return { reading, labels };
}
