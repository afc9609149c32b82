package warview

import "jadewar/internal/base/i18n"

// stockLayouts come with the program. Every set of rules allows each.
var stockLayouts = [...]struct{ name, rows string }{
	{i18n.N("Balance"), "72637/B.1.5/84.19/3.2.B/514M6/23MFM"},
	{i18n.N("Triangle"), "83417/5.1.6/B2.3B/9.4.7/6M251/MFM23"},
	{i18n.N("Spearhead"), "92638/7.1.7/B1.4B/5.3.6/415M3/22MFM"},
	{i18n.N("Left hook"), "91524/8.1.3/B3.24/7.6.5/B71M6/32MFM"},
	{i18n.N("Right hook"), "43619/3.2.8/51.2B/6.4.7/7M15B/MFM23"},
	{i18n.N("Ambush"), "42533/7.1.7/B1.2B/9.4.8/6M156/MFM23"},
	{i18n.N("False flag"), "71638/5.2.4/B3.1B/9.4.7/5M162/M2MF3"},
	{i18n.N("Twin towers"), "83529/B.1.B/71.37/4.2.5/614M6/32MFM"},
	{i18n.N("Deep guard"), "61527/4.3.5/31.24/8.B.9/7MB16/MFM23"},
	{i18n.N("Minefield"), "72816/5.3.9/B1.4B/6.3.7/M451M/2FM23"},
	{i18n.N("Centre push"), "53914/6.B.7/32.18/7.4.B/2M615/MFM23"},
	{i18n.N("Scouts first"), "61317/2.8.3/9B.B4/5.2.7/415M6/32MFM"},
}
