name: Quick
stake: 1
