import { inLanguage } from '#contracts';
import { MAX_PIXELS } from './read-picture.js';

export const MAX_SECONDS = 60;

const FAULTS = {
  unreadable: ['它不是完好的 PNG、JPEG、WebP 或 GIF 图片', 'it is not an intact PNG, JPEG, WebP or GIF'],
  too_large: [`它超过了 ${MAX_PIXELS / 1e4} 万像素`, `it has over ${MAX_PIXELS / 1e6} million pixels`],
  too_slow: [`识别用了 ${MAX_SECONDS} 秒还没有完成`, `reading it took over ${MAX_SECONDS} seconds`],
  busy: ['等待识别的图片太多，请过一会儿再发', 'too many pictures are waiting. Send it again in a minute'],
  expired: ['它已经过期', 'it has expired'],
  installing: [
    '文字识别库还在从 npm 下载，请过一会儿再发',
    'the OCR library is still being fetched from npm. Send it again in a minute',
  ],
  not_installed: [
    '没能从 npm 安装文字识别库。请在网关所在的机器联网后运行“tallyline install-ocr”',
    'the OCR library could not be installed from npm. Run "tallyline install-ocr" on the gateway\'s machine, while it is online',
  ],
  crashed: ['文字识别出错了，详情见网关日志', "OCR failed, and the gateway's log says why"],
} as const;

/** Why a picture was not read. */
export class OcrFault extends Error {
  /** `code` is the system's own, such as ENOTFOUND. */
  constructor(
    readonly kind: keyof typeof FAULTS,
    readonly code?: string,
  ) {
    super(kind);
  }

  inWords(locale: string): string {
    const [chinese, english] = FAULTS[this.kind];
    const code = this.code ? ` (${this.code})` : '';
    return inLanguage(locale, `图片没有读取：${chinese}${code}。`, `The picture was not read: ${english}${code}.`);
  }
}
