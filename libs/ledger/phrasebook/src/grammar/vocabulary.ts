// The classes of words that the forms are built from. Words for things are in libs/ledger/categories.
import { anyOf } from '#language';
import { words } from './phrase.js';

/** Chinese words anywhere, and English ones whole. */
const either = (chinese: string, english: string): RegExp => words`${anyOf(chinese)}|\b${anyOf(english)}\b`;

/** Words that change nothing about an entry. */
export const FILLER = words`${either(
  `刚才 刚刚? 早上 上午 中午 下午(?!茶) 晚上 凌晨 终于 顺[便路手] 已经 大概(?=[花¤]) 左右 差不多(?=[花¤]) 又 忘记?了?记了? 差点忘了? 漏记了? 还?没(?:来得及)?记`,
  `just also finally please ugh only(?=_paid) (?:about|around|like|roughly|another)(?=_¤) (?:this|in_the)_(?:morning|afternoon|evening) (?:almost_)?forgot_to_(?:log|add|record)`,
)}|[啦啊呀哦呗哈嘛~]+$|(?<=^|¤)是$|^(?:morning|afternoon|evening|night)\b|^[:()\x20]+|[:()]+(?= ?¤)|[:()]+$`;

/** The user asks for an entry in so many words. */
export const RECORD = words`(?:请|麻烦你?|能不能|可以)?(?:帮我|给我)?(?:就?补?记(?:一笔|一下|个?账|上|下|录一下|(?=¤))|补记|补一下|补上)|帮我记
  |^(?:(?:can|could|would) you )?(?:please )?(?:log|record|add|note|put down|enter)\b(?: (?:it|that|this)\b)?`;

/** Money has changed hands. */
export const PAID = words`[花付买交缴充掏刷订卖发赚挣收给退转捐扣续随租修换办罚包抢领还中请报得赢][了掉]|[买交花付发扣刷]的|[发交].{2}了¤|还[房车]贷|[折券税]后|[应实]发|${either(
  `[抢领拿收]到 入手 花费 消费 支出 支付 实付 付款 到账 进账 到手 收入 成交 已[交付] [买拿]下 下单 充值 缴费 我[付出] 我先?垫 我的?那份 [给转]我 [转打]来 报销下来`,
  `spent paid bought cost received earned sold charged came_(?:to|in) ordered booked tipped donated renewed refunded returned
   reimbursed set_me_back brought_in blew splurged shelled_out chipped_in topped_up filled_up went_out landed arrived venmo'?e?d my_(?:share|half|part)`,
)}`;

/** English verbs that tell of money only beside a thing or a currency: "got 92 on my exam" does not. */
export const MAY_BE_PAID = anyOf(
  'got grabbed picked_up gave sent transferred won made dropped had_to had took put ate went treated rented hired found',
);

export const VERB = words`${PAID}|\b${MAY_BE_PAID}\b`;

export const REFUSED = words`(?:别|不用|不要|不必|无需|不需要|不)(?:再|给我|帮我)?(?:记(?!得)|入账|录|算进)|(?:别|不要|不用)把.{1,20}[记算]|记过了|已经?记
  |\b(?:don'?t|do not|no need to|never|not to) (?:bother |need to )?(?:log|record|add|count|track|save|put|enter|include)
  |\b${anyOf('already_(?:logged|recorded|added|entered) ignore never_?mind forget_(?:it|th[a-z]+) scratch_that')}\b`;

export const ASKED = words`\?|[吗呢](?![子大])|(?<![那这要多])么|多少|是否|(?<![不])([是会要能该够值贵])不\1|有没有|怎样|如何|为[啥何]|哪[个里儿]|等于|对[吧不]$|了没有?$
  |(?:^|[,.] )(?:${anyOf('what how why where which who is are should shall does convert calculate')}|(?:did|do|have|can|could|was|were|when|am) (?:i|you|we|it|that|the))\b`;

export const SUPPOSED = either(
  '如果 要是 假如 假设 万一 就算 即使 比如 例如 的话 梦[见到] 希望 开玩笑 骗你 逗你 测试',
  "if suppose supposing imagine assuming hypothetically wish dream(?:t|ed) kidding joking example let'?s_say pretend",
);

/** The payment is planned or wished for, and has not happened. */
export const INTENDED = words`(?<![主重只])要(?!了)|想(?![起到])|[得该会能](?=[花交付还买发给省]|到账)|再买|'ll\b|'d\b(?<!venmo'd)|^(?:buy|pay|spend|send|save)\b|${either(
  '打算 计划 准备 考虑 预[计估] 估计 即将 可能 也许 应该 等会 待会 一会 回头 改天 到时 以后 下次 提醒 记得 目标 争取 攒 [应待][付还] 到期 看[中上] 种草 购物车 犹豫 纠结 再看看 建议',
  `will would could might can(?!_of) going_to gonna about_to plan(?:ning|s)?_(?:to|on) thinking considering wants? wanna needs? ha(?:ve|s)_to must
   should expect(?:ing)? hop(?:e|ing) due remind later soon saving looking maybe probably goal waiting supposed_to let'?s`,
)}`;

/** It did not happen. */
export const DENIED = words`没(?!想到)|未|不(?![锈粘贵错过]|便宜|好(?!意思))|n't\b|${either(
  '差一?点 险些 算了 取消 免[费单] 忍住 失败 放弃 幸[好亏] 省了?(?=¤)',
  'not no never almost nearly cancell?ed declined failed (?<!sugar.|gluten.|duty.)free unpaid pending skipped avoided waived saved walked_away turned_down didnt dont',
)}`;

/** Hearsay or an advertised price, and so not a payment. */
export const REPORTED = either(
  `(?<![小解])说(?![错明]) 告诉 答应 承诺 看[到见] 问了 [售报要开定起均房油]价 起[送步] 涨 降(?![噪压温]) 跌 额度 [年月时]薪 价值 市值 小时候 以前 当年 那时 菜单 汇率 平均 一般 通常 上限 限额 新开的 预算 账单[出来到] 出账`,
  `says? said told heard saw quoted? estimated?s? offered promised wanted asking menu prices? priced worth minimum maximum limit budget
   used_to usually normally average apparently`,
);

/** What is left, or owed, and so was not paid. */
export const HELD = either(
  '余额(?!宝) 剩 欠 存款(?=[有还¤]) 还有(?=¤)',
  'balance remaining left(?!_a) owes? owed available',
);

/** A note of a thing and its price has none of these. They make it a sentence about something else. */
export const SENTENCE = words`[我你他她它这那是有在才都就只还值满到得着标写该需将最可像被比差够很太挺真吧]|(?<![外小烧专])卖|¤(?:起|以[上下内])|现在|居然|竟然|便宜|贵|人均
  |\b${anyOf(`i i'm we you he she they it it's that that's this these those there here me is are am was were be been has have do does
    now still already than costs charges pays runs? goes go hits? sells? starts? makes earns says shows? see find list search call set get
    give tell try pick choose take make help ok okay yes hello hi test testing [a-z]{2,12}[^e]ed(?=_(?:¤|the|an?|my|to|at|by|for))`)}\b
  |\b${anyOf('at to by about around over under from until till the an? up down in of')} ¤`;

/** Things that are measured by a number which is no money. */
export const MEASURED = words`${either(
  '体重 身高 体温 温度 气温 血压 血糖 心率 步数 分数 总分 配速 成绩 比分 排名 年龄 房间 座位 楼层 车牌 页码 积分 热量 电量 里程 人数 数量 库存 编码 邮编 尺码 排队 数字 答案 指数 速度 油耗 密码',
  'weigh[ts]? height temperature scores? age steps pulse rank code pin answer exam top spot increase deductible table countdown alarm timer reminder reservation meeting',
)}|(?<!挂)号¤|[吃喝]了¤|\b(?:dinner|lunch|brunch) for ¤|^¤ [a-z]+s\b`;

const KIN =
  anyOf(`[老]?[爸妈]{1,2} 爸妈 父母 [表堂大二三老]?(?:哥哥?|姐姐?|弟弟?|妹妹?) 爷爷 奶奶 外[公婆] 姥[姥爷] 公公 婆婆 岳[父母] 丈母娘 [大二三小]?(?:姑姑?|舅舅?|叔叔?|姨)[妈父子]? 阿姨
  儿子 女儿 老公 老婆 媳妇 [男女]朋?友 对象 同事 朋友 同学 室友 老板 领导 邻居 闺蜜 发小 房东 租客 客户 公司 单位`);
const SURNAME =
  /[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖贾夏韦傅方邹孟熊秦邱江尹薛段雷侯龙史陶贺顾毛郝龚邵覃武戴莫孔汤]/;

/** A relative, a role, or what is plainly a name: 老王, 李姐. */
export const SOMEONE = words`☺|我?${KIN}|[老小阿]${SURNAME}|小[明红丽美强华芳]|${SURNAME}(?:[哥姐总叔姨]|老师|师傅|阿姨)`;

/** Those whose money is not the household's. */
export const OUTSIDER = words`☺|我?(?:同[学事]|朋友|室友|邻居|闺蜜)|[老小]${SURNAME}`;

/** Whoever may stand where a form expects a person. */
export const NAME = words`${SOMEONE}|${SURNAME}[一-鿿]{1,2}?|[他她]|(?:my |our |the )?(?!(?:me|i|we|it|to|from|back|my|the|an?|off)\b)[a-z]{2,15}`;
