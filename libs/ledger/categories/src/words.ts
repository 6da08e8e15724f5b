/** Things and shops that point to a default category, by its key. Its names and aliases do too, and are not repeated. */
export const WORDS: Record<string, string> = {
  food: `早点 中饭 食堂 请客 下午茶 火锅 烧烤 拿铁 美式 可乐 果汁 啤酒 矿泉水 买水 瓶水 蔬菜 香蕉 西瓜 草莓 葡萄 橘子 榴莲 荔枝 樱桃
    车厘子 芒果 面包 蛋糕 包子 饺子 馄饨 豆浆 油条 馒头 米线 麻辣烫 汉堡 披萨 寿司 牛奶 酸奶 奶粉 冰淇淋 雪糕 粽子 小吃 三明治 大米
    粮油 食用油 调料 坚果 巧克力 薯片 饼干 甜品 便当 日料 料理 排骨 海鲜 螃蟹 豆腐 茶饮 面馆 拉面 烘焙 餐厅 餐馆 饭店 饭馆 生鲜 菜场
    超市 便利店 饿了么 麦当劳 金拱门 肯德基 星巴克 瑞幸 必胜客 海底捞 蜜雪冰城 喜茶 小龙虾 小笼包 煎饼 凉皮 肉夹馍 盖饭 炒饭 卤味 自助餐 茶叶 玉米 红薯 土豆 西红柿 叮咚 盒马 永辉 山姆 罗森
    brunch supper latte espresso cappuccino tea juice smoothie soda beer wine cocktail pub bar cafe diner deli bakery pizza
    burger sandwich sushi ramen noodle salad taco burrito bagel croissant muffin donut cake bread milk egg fruit banana
    vegetable meat chicken steak ice_cream boba curry kebab pasta fries cheese chocolate candy cookie pastry soup bbq
    supermarket mcdonald kfc starbucks chipotle dunkin doordash grubhub deliveroo uber_eats ubereats just_eat pret greggs
    lieferando whole_foods wholefoods trader_joe safeway kroger tesco sainsbury asda waitrose aldi lidl rewe edeka carrefour
    mercadona albert_heijn 7-eleven`,
  transport: `打的 出租车 网约车 滴滴 高德 哈啰 单车 巴士 大巴 动车 铁路 车票 船票 乘车 一卡通 汽油 石化 石油 高速 洗车 保养 修车 车险
    充电桩 代驾 车贷 车位 违章 违停 轮胎 电瓶
    cab uber lyft tram ferry rail fare tfl bahn sncf toll diesel gas_station shell chevron exxon aral car_wash oil_change tire tyre`,
  shopping: `外套 衬衫 毛衣 羽绒服 t恤 裤子 裙子 袜子 帽子 背包 包包 护肤 口红 面膜 面霜 防晒 香水 项链 戒指 耳环 眼镜 手表 手机壳 电脑
    耳机 键盘 鼠标 显示器 相机 平板 充电器 数据线 洗衣机 咖啡机 电饭煲 电饭锅 冰箱 空调 电视 家具 沙发 行李箱 玩具 盲盒 手办 乐高
    大衣 吸尘器 药妆 洗面奶 淘宝 天猫 京东 拼多多 唯品会 闲鱼 商城 旗舰店 优衣库 宜家
    shirt sweater hoodie jacket coat dress skirt pants jeans sock scarf glove shoe sneaker perfume makeup jewelry furniture
    sofa couch mattress laptop computer printer iphone ipad headphone earbud airpods keyboard camera charger toy
    rice_cooker coffee_maker coffee_machine phone_case amazon amzn costco walmart ebay etsy target ikea best_buy zara h&m
    uniqlo zalando argos`,
  household: `纸巾 抽纸 卫生纸 卫生巾 纸尿裤 尿不湿 洗衣液 洗洁精 洗发水 沐浴露 牙膏 牙刷 毛巾 电池 垃圾袋 塑料袋 灯泡 雨伞 理发 剪头
    头发 烫头 染发 美甲 快递 运费 干洗 钟点工 保姆 保洁 家政 打印 钥匙
    toilet_paper detergent shampoo soap toothpaste diaper nappies battery batteries umbrella haircut barber salon manicure
    laundry cleaning cleaner postage shipping stamp`,
  housing: '租金 房东 维修 水管 landlord miete loyer plumber electrician',
  utilities: '供暖 暖气 电力 自来水 electric water_bill gas_bill power_bill energy_bill',
  phone: '中国移动 联通 电信 phone_plan wifi comcast verizon at&t t-mobile vodafone telekom',
  entertainment: `影院 影城 演唱会 话剧 门票 唱歌 剧本杀 密室 桌游 网吧 滑雪 露营 钓鱼 按摩 足疗 温泉 彩票 爱奇艺 腾讯视频 优酷 哔哩哔哩
    网易云音乐 ktv theatre theater concert museum zoo bowling massage netflix spotify hulu disney steam playstation nintendo
    amazon_prime`,
  health: `挂号 住院 手术 检查费 门诊 诊所 药房 药店 口腔 看牙 洗牙 补牙 牙医 疫苗 健身 游泳 瑜伽
    clinic dentist prescription vitamin therapy cvs walgreens apotheke pharmacie gym fitness yoga`,
  education:
    '幼儿园 补课 兴趣班 辅导班 钢琴课 驾校 绘本 校服 daycare 网课 补习 教材 练习册 书店 考试 报名费 school_fee lesson textbook stationery bookstore udemy coursera',
  travel: `民宿 航空 签证 景点 景区 携程 飞猪 去哪儿
    hostel airbnb airfare airline airways luggage booking.com expedia ryanair easyjet lufthansa marriott hilton`,
  gifts: '份子 压岁钱 鲜花 捐款 公益 flower wedding',
  pets: '猫砂 dog_food cat_food litter veterinary petco petsmart chewy',
  salary: '发薪 paycheque payday gehalt lohn salaire',
  investments: '收益 结息 股息 zinsen',
};

/** Words that name a thing in a note that someone typed, but may be any part of a merchant's name in a bill. */
export const LOOSE_WORDS: Record<string, string> = {
  food: '餐 饭 菜 面 粉 粥 汤 饼 串 鸡 鸭 肉 鱼 虾 蛋 奶 茶 酒 水 糖 瓜 果 橙 梨 桃 苹果 美团 apple',
  transport: '车 油 gas bike',
  shopping:
    '衣 衫 裤 裙 鞋 袜 帽 床 桌 椅 锅 机 器 烟 手机 boot hat bag desk chair lamp tv watch monitor mouse cable case tablet',
  household: '伞 纸',
  housing: 'repair',
  phone: 'sim',
  entertainment: '球 展 会员 订阅 ticket subscription membership',
  health: '药',
  education: '课 书 class novel',
  gifts: '花',
  pets: '猫 狗 cat dog',
  other: '保险 保费 社保 罚款 手续费 税 insurance fee fine tax tip',
};

/** Aliases that say little within a longer text, such as the "pay" of "Apple Pay". They count as loose words. */
export const LOOSE_ALIASES = new Set(
  '吃 健康 pay home house shop mobile car fun water book holiday present general'.split(' '),
);
