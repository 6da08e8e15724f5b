import { anyOf, pattern } from '#grounding';

/** The ledger's default categories: Chinese name, English name, other names for the whole, and things in it. */
const TABLE: [chinese: string, english: string, aliases: string, things: string][] = [
  [
    '餐饮',
    'Food',
    '吃饭 伙食 饮食 吃喝 eating(?:_out)? dining meal',
    `早餐 早饭 早点 午餐 午饭 中饭 晚餐 晚饭 夜宵 宵夜 外卖 食堂 聚餐 请客 下午茶 火锅 烧烤
    咖啡 拿铁 奶茶 饮料 可乐 果汁 啤酒 酒 茶 矿泉水 买水 瓶水 买菜 蔬菜 菜 水果 苹果 香蕉 西瓜 草莓 橙 葡萄 零食 面包 蛋糕 包子 饺子 馄饨 豆浆 油条 煎饼 饼 粥 面 饭 米线 米粉 麻辣烫
    汉堡 披萨 寿司 炸鸡 鸡 鸭 肉 鱼 虾 蛋 牛奶 酸奶 冰淇淋 雪糕 粽子 小吃 串 餐 吃 喝 大米 三明治 星巴克 瑞幸 麦当劳 肯德基 海底捞 喜茶 蜜雪冰城 盒马
    食材 粮油 食用油 调料 坚果 巧克力 糖 薯片 饼干 甜品 汤 粉 便当 快餐 自助 日料 料理 烤 馒头 橘子 梨 桃 榴莲 荔枝 樱桃 瓜 车厘子 芒果 排骨 海鲜 螃蟹 豆腐 美式 奶粉 美团 饿了么 必胜客 山姆
    breakfast brunch lunch dinner supper snack coffee latte espresso cappuccino tea juice smoothie soda beer wine drink cocktail pub bar cafe restaurant
    takeout takeaway pizza burger sandwich sushi ramen noodle salad taco burrito bagel croissant muffin donut cake bread milk egg fruit apple banana
    vegetable meat chicken steak ice_cream grocer(?:y|ies) supermarket bakery starbucks mcdonald'?s kfc costco water
    chipotle subway_sandwich doordash deliveroo ubereats aldi lidl tesco trader_joe'?s whole_foods boba curry kebab pasta fries cheese chocolate candy cookie pastry soup bbq diner deli`,
  ],
  [
    '交通',
    'Transport',
    '出行 通勤 transportation commute',
    `打车 打的 出租车? 滴滴 网约车 地铁 公交 巴士 大巴 高铁 火车 动车 车票 车费 加油 油 汽油 油费 停车 过路费 高速 洗车 保养 修车
    车险 单车 充电桩 代驾 路费 车 etc充值 轮胎 电瓶 船票 摩的 taxi cab uber lyft bus metro subway train tram ferry fare fuel gas petrol diesel parking toll car_wash oil_change car bike tire tyre`,
  ],
  [
    '购物',
    'Shopping',
    '网购',
    `衣服 外套 羽绒服 衬衫 毛衣 t恤 裤 裙 鞋 袜 帽 背包 化妆品 护肤品? 口红 面膜 手机壳? 电脑 耳机 键盘 鼠标 显示器 相机 平板 充电器 数据线 家电 洗衣机 冰箱 空调
    电视 家具 淘宝 京东 拼多多 玩具 眼镜 手表 烟 衣 衫 包包 项链 戒指 耳环 香水 面霜 防晒 盲盒 手办 乐高 行李箱 沙发 床 桌 椅 锅 天猫 闲鱼 优衣库 宜家
    walmart target ikea ebay sweater hoodie pants skirt scarf gloves perfume jewelry sofa couch mattress printer tablet clothes clothing shirt jacket coat dress jeans shoe sneaker boot sock hat bag laptop computer iphone ipad headphone
    earbud airpods keyboard mouse monitor camera charger cable case tv furniture desk chair lamp amazon toy makeup watch`,
  ],
  [
    '日用',
    'Household',
    '日用品 生活用品',
    `超市 便利店 纸巾 卫生纸 洗衣液 洗发水 沐浴露 牙膏 牙刷 毛巾 电池 垃圾袋 塑料袋 灯泡 雨?伞 理发 剪(?:了?个)?头发? 快递 运费 干洗 保洁 家政 打印 抽纸 洗洁精 尿不湿 纸尿裤 卫生巾 美甲 烫头 染发 洗澡 配钥匙 diaper nappies toiletries manicure nails salon stamps
    toilet_paper detergent shampoo soap toothpaste batter(?:y|ies) haircut barber laundry cleaning cleaner postage shipping umbrella ink`,
  ],
  ['住房', 'Housing', '居住', '房租 租金 房贷 物业费? 装修 维修 水管 rent mortgage plumber repair electrician'],
  [
    '水电',
    'Utilities',
    '水电煤 utility',
    '水电费 电费 水费 燃气费? 煤气费? 取暖费 暖气费 electric(?:ity)? (?:water|gas|power|energy)_bill heating',
  ],
  [
    '通讯',
    'Phone & internet',
    '通信',
    '话费 手机费 流量 宽带 网费 phone_(?:bill|plan) internet broadband wifi mobile sim',
  ],
  [
    '娱乐',
    'Entertainment',
    'fun',
    `电影票? 游戏 会员 演唱会 演出 话剧 门票 ktv 唱歌 健身 游泳 瑜伽 球 按摩 剧本杀 密室 桌游 网吧 展 滑雪 露营 钓鱼 足疗 温泉 专辑 彩票 订阅
    movie ticket cinema concert game netflix spotify steam subscription membership gym yoga museum theat(?:re|er) zoo bowling massage`,
  ],
  [
    '医疗',
    'Health',
    '医药 medical healthcare',
    '看病 挂号 医院 门诊 药 体检 看牙 洗牙 补牙 牙医 疫苗 doctor dentist hospital clinic pharmacy medicine prescription vitamin therapy',
  ],
  [
    '教育',
    'Education',
    '学习',
    '学费 培训 课程? 网课 补习 书 教材 文具 练习册 考试 报名费 tuition course class lesson book textbook novel school stationery',
  ],
  [
    '旅行',
    'Travel',
    '旅游 trip vacation holiday',
    '机票 酒店 民宿 住宿 签证 景点 flight airfare hotel hostel airbnb visa luggage',
  ],
  [
    '人情',
    'Gifts',
    '送礼 gift',
    '红包 礼物 礼金 随礼 份子钱? 压岁钱 鲜花 捐款 present flower donation charity wedding',
  ],
  ['宠物', 'Pets', 'pet', '猫粮 狗粮 猫砂 猫 狗 vet (?:dog|cat|pet)_food dog cat litter'],
  ['工资', 'Salary', '薪水 薪资', '发薪 月薪 paycheck paycheque wage payday'],
  ['奖金', 'Bonus', '', '年终奖 绩效 提成 commission'],
  ['理财', 'Investments', '投资 investment', '收益 利息 分红 股息 基金 股票 dividend interest stock'],
  ['转账', 'Transfers', '', ''],
  ['其他', 'Other', '', '保险 保费 社保 罚款 (?<![免浪])费 税 insurance fee fine tax tip'],
];

/** Latin words match whole, with or without a plural ending. */
const wordsOf = (words: string): RegExp =>
  pattern`(?<![a-z](?=[a-z]))(${anyOf(words)})(?:(?<=[a-z])(?:e?s)?(?![a-z])|(?<![a-z]))`;

const CATEGORIES = TABLE.map(([chinese, english, aliases, things]) => ({
  chinese,
  english,
  whole: wordsOf(`${chinese} ${english.toLowerCase().replaceAll(' ', '_')} ${aliases}`),
  things: things ? wordsOf(things) : undefined,
}));

export interface CategoryMatch {
  name: string;
  /** The word that was found. */
  word: string;
  /** The word names the whole category, and not one thing in it. */
  whole: boolean;
}

/** The category of the longest known word in a folded text: 猫粮 beats 猫, and "gas bill" beats "gas". */
export function findCategory(text: string, chinese: boolean): CategoryMatch | undefined {
  return CATEGORIES.flatMap((category) =>
    [category.whole, category.things].flatMap((words) => {
      const word = words?.exec(text)?.[1];
      return word
        ? [{ name: chinese ? category.chinese : category.english, word, whole: words === category.whole }]
        : [];
    }),
  ).sort((a, b) => b.word.length - a.word.length)[0];
}
