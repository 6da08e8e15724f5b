export interface DefaultCategory {
  /** Stored in entries, so it must never change. */
  key: string;
  chinese: string;
  english: string;
  /** Other names for it. The ledger files an entry that is given one of these under this category. */
  aliases: string[];
}

const category = (key: string, chinese: string, english: string, ...aliases: string[]): DefaultCategory => ({
  key,
  chinese,
  english,
  aliases: aliases.flatMap((line) => line.split(', ')),
});

export const DEFAULT_CATEGORIES: readonly DefaultCategory[] = [
  category(
    'food',
    '餐饮',
    'Food',
    '吃饭, 吃喝, 吃, 饮食, 伙食, 餐费, 饭钱, 用餐, 美食, 餐饮美食, 食品, 食物, 三餐, 早餐, 午餐, 晚餐, 早饭, 午饭, 晚饭',
    '夜宵, 宵夜, 外卖, 零食, 饮料, 饮品, 咖啡, 奶茶, 水果, 买菜, 食材, 聚餐, 餐飲, 飲食, 吃飯',
    'foods, meal, meals, dining, dining out, eating out, restaurant, restaurants, food & drink, food & drinks',
    'food & dining, food & beverage, breakfast, lunch, dinner, snack, snacks, drink, drinks, coffee, grocery, groceries',
    'takeout, takeaway',
  ),
  category(
    'transport',
    '交通',
    'Transport',
    '出行, 交通出行, 交通费, 车费, 路费, 通勤, 打车, 公交, 地铁, 火车, 高铁, 加油, 油费, 停车, 停车费, 过路费, 爱车养车',
    'transportation, transit, public transport, commute, commuting, taxi, bus, subway, metro, train, fuel, petrol',
    'gasoline, parking, car',
  ),
  category(
    'shopping',
    '购物',
    'Shopping',
    '买东西, 网购, 服饰, 服装, 衣服, 服饰装扮, 鞋包, 数码, 数码电器, 电子产品, 家电, 化妆品, 美妆, 購物',
    'shop, online shopping, clothes, clothing, apparel, shoes, electronics, cosmetics',
  ),
  category(
    'household',
    '日用',
    'Household',
    '日用品, 日用百货, 生活用品, 生活日用, 日常用品, 日杂, 百货, 家居, 家居家装, 家用',
    'household goods, household supplies, daily necessities, necessities, supplies, toiletries, home goods',
  ),
  category(
    'housing',
    '住房',
    'Housing',
    '居住, 房租, 租房, 房贷, 物业, 物业费, 住房物业, 房屋, 装修',
    'rent, mortgage, home, house',
  ),
  category(
    'utilities',
    '水电',
    'Utilities',
    '水电费, 水电煤, 水电燃气, 水费, 电费, 燃气, 燃气费, 煤气, 取暖费, 生活缴费, 水電',
    'utility, utility bills, electricity, water, heating, energy',
  ),
  category(
    'phone',
    '通讯',
    'Phone & internet',
    '通信, 通讯费, 话费, 电话费, 手机费, 网费, 宽带, 流量, 通訊',
    'phone, phone bill, mobile, internet, broadband, telecom, communication, communications',
  ),
  category(
    'entertainment',
    '娱乐',
    'Entertainment',
    '休闲, 休闲娱乐, 文化休闲, 玩乐, 电影, 游戏, 演出, 娛樂',
    'fun, leisure, recreation, movie, movies, cinema, game, games, gaming, hobby, hobbies',
  ),
  category(
    'health',
    '医疗',
    'Health',
    '健康, 医疗健康, 医药, 医药费, 医疗费, 看病, 买药, 药品, 医院, 体检, 醫療',
    'healthcare, health care, medical, medicine, pharmacy, doctor, dental, hospital',
  ),
  category(
    'education',
    '教育',
    'Education',
    '学习, 教育培训, 培训, 学费, 课程, 书籍, 图书, 买书, 文具, 學習',
    'learning, study, tuition, school, course, courses, book, books',
  ),
  category(
    'travel',
    '旅行',
    'Travel',
    '旅游, 酒店旅游, 度假, 酒店, 住宿, 机票, 旅遊',
    'trip, trips, vacation, holiday, holidays, hotel, hotels, lodging, flight, flights',
  ),
  category(
    'gifts',
    '人情',
    'Gifts',
    '人情往来, 礼物, 礼品, 礼金, 送礼, 红包, 随礼, 份子钱, 捐赠, 公益捐赠, 禮物',
    'gift, present, presents, donation, donations, charity, red packet',
  ),
  category('pets', '宠物', 'Pets', '宠物用品, 猫粮, 狗粮, 寵物', 'pet, pet care, pet food, pet supplies, vet'),
  category('salary', '工资', 'Salary', '薪水, 薪资, 薪酬, 月薪, 工资收入, 工資', 'wage, wages, pay, paycheck, payroll'),
  category('bonus', '奖金', 'Bonus', '年终奖, 绩效, 提成, 獎金', 'bonuses, commission'),
  category(
    'investments',
    '理财',
    'Investments',
    '投资, 投资理财, 理财收益, 利息, 分红, 基金, 股票, 理財',
    'investment, investing, interest, dividend, dividends, stocks',
  ),
  category(
    'transfers',
    '转账',
    'Transfers',
    '转帐, 还款, 信用卡还款, 信用借还, 提现, 取现, 轉帳, 轉賬',
    'transfer, repayment, card repayment, withdrawal',
  ),
  category(
    'other',
    '其他',
    'Other',
    '其它, 杂项, 未分类, 其他支出, 其他收入',
    'others, misc, miscellaneous, general, uncategorized, uncategorised',
  ),
];
