// Generated from kernels.cu by cmake/embed-kernels. Do not edit.
#pragma once

namespace ferry::detail {

// clang-format off
inline constexpr const char* kernels_ptx = R"ptx(
.version 8.7
.target sm_70
.address_size 64
.visible .entry ferry_fill(
.param .u64 ferry_fill_param_0,
.param .u64 ferry_fill_param_1,
.param .align 4 .b8 ferry_fill_param_2[260]
)
{
.reg .pred %p<22>;
.reg .b16 %rs<3>;
.reg .b32 %r<80>;
.reg .b64 %rd<66>;
ld.param.u64 %rd18, [ferry_fill_param_0];
ld.param.u64 %rd17, [ferry_fill_param_1];
mov.b64 %rd19, ferry_fill_param_2;
mov.u32 %r1, %ntid.x;
mov.u32 %r8, %ctaid.x;
mov.u32 %r9, %tid.x;
mad.lo.s32 %r10, %r8, %r1, %r9;
neg.s64 %rd20, %rd18;
and.b64 %rd21, %rd20, 15;
min.u64 %rd2, %rd21, %rd17;
sub.s64 %rd3, %rd17, %rd2;
shr.u64 %rd4, %rd3, 4;
cvta.to.global.u64 %rd5, %rd18;
cvt.u64.u32 %rd65, %r10;
setp.le.u64 %p1, %rd2, %rd65;
add.s64 %rd7, %rd19, 256;
@%p1 bra $L__BB0_2;
cvt.u32.u64 %r11, %rd65;
ld.param.u32 %r12, [%rd7];
rem.u32 %r13, %r11, %r12;
cvt.u64.u32 %rd22, %r13;
add.s64 %rd23, %rd19, %rd22;
ld.param.u8 %rs1, [%rd23];
add.s64 %rd24, %rd5, %rd65;
st.global.u8 [%rd24], %rs1;
$L__BB0_2:
add.s64 %rd25, %rd2, %rd65;
and.b64 %rd26, %rd3, -16;
add.s64 %rd8, %rd25, %rd26;
setp.lt.u64 %p2, %rd8, %rd17;
@%p2 bra $L__BB0_3;
bra.uni $L__BB0_7;
$L__BB0_3:
ld.param.u32 %rd9, [%rd7];
and.b64 %rd27, %rd8, -4294967296;
setp.eq.s64 %p3, %rd27, 0;
@%p3 bra $L__BB0_5;
rem.u64 %rd64, %rd8, %rd9;
bra.uni $L__BB0_6;
$L__BB0_5:
cvt.u32.u64 %r14, %rd9;
cvt.u32.u64 %r15, %rd8;
rem.u32 %r16, %r15, %r14;
cvt.u64.u32 %rd64, %r16;
$L__BB0_6:
add.s64 %rd28, %rd19, %rd64;
ld.param.u8 %rs2, [%rd28];
add.s64 %rd29, %rd5, %rd8;
st.global.u8 [%rd29], %rs2;
$L__BB0_7:
mov.u32 %r17, %nctaid.x;
mul.lo.s32 %r18, %r17, %r1;
cvt.u32.u64 %r19, %rd65;
ld.param.u32 %r2, [%rd7];
rem.u32 %r20, %r18, %r2;
sub.s32 %r3, %r18, %r20;
setp.ge.u32 %p4, %r19, %r3;
@%p4 bra $L__BB0_11;
setp.le.u64 %p5, %rd4, %rd65;
add.s64 %rd13, %rd5, %rd2;
@%p5 bra $L__BB0_11;
cvt.u32.u64 %r21, %rd2;
shl.b32 %r23, %r19, 4;
or.b32 %r24, %r23, %r21;
rem.u32 %r25, %r24, %r2;
cvt.u64.u32 %rd30, %r25;
add.s64 %rd31, %rd19, %rd30;
ld.param.u8 %r26, [%rd31];
add.s32 %r27, %r25, 1;
setp.eq.s32 %p6, %r27, %r2;
selp.b32 %r28, 0, %r27, %p6;
cvt.u64.u32 %rd32, %r28;
add.s64 %rd33, %rd19, %rd32;
ld.param.u8 %r29, [%rd33];
add.s32 %r30, %r28, 1;
setp.eq.s32 %p7, %r30, %r2;
selp.b32 %r31, 0, %r30, %p7;
cvt.u64.u32 %rd34, %r31;
add.s64 %rd35, %rd19, %rd34;
ld.param.u8 %r32, [%rd35];
add.s32 %r33, %r31, 1;
setp.eq.s32 %p8, %r33, %r2;
selp.b32 %r34, 0, %r33, %p8;
cvt.u64.u32 %rd36, %r34;
add.s64 %rd37, %rd19, %rd36;
ld.param.u8 %r35, [%rd37];
add.s32 %r36, %r34, 1;
setp.eq.s32 %p9, %r36, %r2;
selp.b32 %r37, 0, %r36, %p9;
cvt.u64.u32 %rd38, %r37;
add.s64 %rd39, %rd19, %rd38;
ld.param.u8 %r38, [%rd39];
add.s32 %r39, %r37, 1;
setp.eq.s32 %p10, %r39, %r2;
selp.b32 %r40, 0, %r39, %p10;
cvt.u64.u32 %rd40, %r40;
add.s64 %rd41, %rd19, %rd40;
ld.param.u8 %r41, [%rd41];
add.s32 %r42, %r40, 1;
setp.eq.s32 %p11, %r42, %r2;
selp.b32 %r43, 0, %r42, %p11;
cvt.u64.u32 %rd42, %r43;
add.s64 %rd43, %rd19, %rd42;
ld.param.u8 %r44, [%rd43];
add.s32 %r45, %r43, 1;
setp.eq.s32 %p12, %r45, %r2;
selp.b32 %r46, 0, %r45, %p12;
cvt.u64.u32 %rd44, %r46;
add.s64 %rd45, %rd19, %rd44;
ld.param.u8 %r47, [%rd45];
add.s32 %r48, %r46, 1;
setp.eq.s32 %p13, %r48, %r2;
selp.b32 %r49, 0, %r48, %p13;
cvt.u64.u32 %rd46, %r49;
add.s64 %rd47, %rd19, %rd46;
ld.param.u8 %r50, [%rd47];
add.s32 %r51, %r49, 1;
setp.eq.s32 %p14, %r51, %r2;
selp.b32 %r52, 0, %r51, %p14;
cvt.u64.u32 %rd48, %r52;
add.s64 %rd49, %rd19, %rd48;
ld.param.u8 %r53, [%rd49];
add.s32 %r54, %r52, 1;
setp.eq.s32 %p15, %r54, %r2;
selp.b32 %r55, 0, %r54, %p15;
cvt.u64.u32 %rd50, %r55;
add.s64 %rd51, %rd19, %rd50;
ld.param.u8 %r56, [%rd51];
add.s32 %r57, %r55, 1;
setp.eq.s32 %p16, %r57, %r2;
selp.b32 %r58, 0, %r57, %p16;
cvt.u64.u32 %rd52, %r58;
add.s64 %rd53, %rd19, %rd52;
ld.param.u8 %r59, [%rd53];
add.s32 %r60, %r58, 1;
setp.eq.s32 %p17, %r60, %r2;
selp.b32 %r61, 0, %r60, %p17;
cvt.u64.u32 %rd54, %r61;
add.s64 %rd55, %rd19, %rd54;
ld.param.u8 %r62, [%rd55];
add.s32 %r63, %r61, 1;
setp.eq.s32 %p18, %r63, %r2;
selp.b32 %r64, 0, %r63, %p18;
cvt.u64.u32 %rd56, %r64;
add.s64 %rd57, %rd19, %rd56;
ld.param.u8 %r65, [%rd57];
add.s32 %r66, %r64, 1;
setp.eq.s32 %p19, %r66, %r2;
selp.b32 %r67, 0, %r66, %p19;
cvt.u64.u32 %rd58, %r67;
add.s64 %rd59, %rd19, %rd58;
ld.param.u8 %r68, [%rd59];
add.s32 %r69, %r67, 1;
setp.eq.s32 %p20, %r69, %r2;
selp.b32 %r70, 0, %r69, %p20;
cvt.u64.u32 %rd60, %r70;
add.s64 %rd61, %rd19, %rd60;
ld.param.u8 %r71, [%rd61];
cvt.u64.u32 %rd14, %r3;
prmt.b32 %r72, %r65, %r62, 30212;
prmt.b32 %r73, %r68, %r72, 28756;
prmt.b32 %r4, %r71, %r73, 1620;
prmt.b32 %r74, %r53, %r50, 30212;
prmt.b32 %r75, %r56, %r74, 28756;
prmt.b32 %r5, %r59, %r75, 1620;
prmt.b32 %r76, %r41, %r38, 30212;
prmt.b32 %r77, %r44, %r76, 28756;
prmt.b32 %r6, %r47, %r77, 1620;
prmt.b32 %r78, %r29, %r26, 30212;
prmt.b32 %r79, %r32, %r78, 28756;
prmt.b32 %r7, %r35, %r79, 1620;
$L__BB0_10:
.pragma "nounroll";
shl.b64 %rd62, %rd65, 4;
add.s64 %rd63, %rd13, %rd62;
st.global.v4.u32 [%rd63], {%r7, %r6, %r5, %r4};
add.s64 %rd65, %rd65, %rd14;
setp.lt.u64 %p21, %rd65, %rd4;
@%p21 bra $L__BB0_10;
$L__BB0_11:
ret;
}
.visible .entry ferry_move(
.param .align 8 .b8 ferry_move_param_0[24]
)
.maxntid 256, 1, 1
{
.reg .pred %p<38>;
.reg .b16 %rs<2>;
.reg .b32 %r<222>;
.reg .b64 %rd<89>;
ld.param.v2.u32 {%r73, %r74}, [ferry_move_param_0+16];
ld.param.u64 %rd21, [ferry_move_param_0+8];
ld.param.u64 %rd20, [ferry_move_param_0];
mov.u32 %r1, %ntid.x;
mov.u32 %r75, %ctaid.x;
mov.u32 %r76, %tid.x;
mad.lo.s32 %r77, %r75, %r1, %r76;
div.u32 %r78, %r77, %r74;
cvt.u64.u32 %rd86, %r78;
cvt.u64.u32 %rd2, %r73;
mul.lo.s64 %rd3, %rd21, %rd2;
setp.le.u64 %p1, %rd3, %rd86;
@%p1 bra $L__BB1_33;
mov.u32 %r79, %nctaid.x;
mul.lo.s32 %r80, %r79, %r1;
div.u32 %r81, %r80, %r74;
cvt.u64.u32 %rd4, %r81;
cvta.to.global.u64 %rd5, %rd20;
cvt.u32.u64 %r82, %rd2;
bra.uni $L__BB1_2;
$L__BB1_11:
setp.ge.u32 %p24, %r221, %r10;
@%p24 bra $L__BB1_30;
add.s64 %rd18, %rd14, %rd16;
mov.u32 %r204, %r221;
$L__BB1_13:
.pragma "nounroll";
setp.ge.u32 %p25, %r204, %r10;
@%p25 bra $L__BB1_15;
mul.wide.u32 %rd66, %r204, 16;
add.s64 %rd67, %rd18, %rd66;
ld.v4.u32 {%r208, %r207, %r206, %r205}, [%rd67];
$L__BB1_15:
add.s32 %r39, %r74, %r204;
setp.ge.u32 %p26, %r39, %r10;
@%p26 bra $L__BB1_17;
mul.wide.u32 %rd68, %r39, 16;
add.s64 %rd69, %rd18, %rd68;
ld.v4.u32 {%r212, %r211, %r210, %r209}, [%rd69];
$L__BB1_17:
add.s32 %r48, %r39, %r74;
setp.ge.u32 %p27, %r48, %r10;
@%p27 bra $L__BB1_19;
mul.wide.u32 %rd70, %r48, 16;
add.s64 %rd71, %rd18, %rd70;
ld.v4.u32 {%r216, %r215, %r214, %r213}, [%rd71];
$L__BB1_19:
add.s32 %r57, %r48, %r74;
setp.ge.u32 %p28, %r57, %r10;
@%p28 bra $L__BB1_21;
mul.wide.u32 %rd72, %r57, 16;
add.s64 %rd73, %rd18, %rd72;
ld.v4.u32 {%r220, %r219, %r218, %r217}, [%rd73];
$L__BB1_21:
@%p25 bra $L__BB1_23;
mul.wide.u32 %rd74, %r204, 16;
add.s64 %rd75, %rd17, %rd74;
st.v4.u32 [%rd75], {%r208, %r207, %r206, %r205};
$L__BB1_23:
@%p26 bra $L__BB1_25;
mul.wide.u32 %rd76, %r39, 16;
add.s64 %rd77, %rd17, %rd76;
st.v4.u32 [%rd77], {%r212, %r211, %r210, %r209};
$L__BB1_25:
@%p27 bra $L__BB1_27;
mul.wide.u32 %rd78, %r48, 16;
add.s64 %rd79, %rd17, %rd78;
st.v4.u32 [%rd79], {%r216, %r215, %r214, %r213};
$L__BB1_27:
@%p28 bra $L__BB1_29;
mul.wide.u32 %rd80, %r57, 16;
add.s64 %rd81, %rd17, %rd80;
st.v4.u32 [%rd81], {%r220, %r219, %r218, %r217};
$L__BB1_29:
add.s32 %r204, %r57, %r74;
setp.lt.u32 %p33, %r204, %r10;
@%p33 bra $L__BB1_13;
bra.uni $L__BB1_30;
$L__BB1_2:
and.b64 %rd22, %rd86, -4294967296;
setp.eq.s64 %p2, %rd22, 0;
@%p2 bra $L__BB1_4;
div.u64 %rd87, %rd86, %rd2;
mul.lo.s64 %rd23, %rd87, %rd2;
sub.s64 %rd88, %rd86, %rd23;
bra.uni $L__BB1_5;
$L__BB1_4:
cvt.u32.u64 %r83, %rd86;
div.u32 %r84, %r83, %r82;
mul.lo.s32 %r85, %r84, %r82;
sub.s32 %r86, %r83, %r85;
cvt.u64.u32 %rd87, %r84;
cvt.u64.u32 %rd88, %r86;
$L__BB1_5:
shl.b64 %rd24, %rd87, 5;
add.s64 %rd13, %rd5, %rd24;
ld.global.v2.u32 {%r87, %r88}, [%rd13+16];
cvt.u32.u64 %r89, %rd88;
shl.b32 %r6, %r89, 12;
setp.le.u32 %p3, %r87, %r6;
@%p3 bra $L__BB1_32;
ld.global.v2.u64 {%rd25, %rd26}, [%rd13];
cvt.u64.u32 %rd28, %r6;
add.s64 %rd14, %rd25, %rd28;
add.s64 %rd15, %rd26, %rd28;
sub.s32 %r90, %r87, %r6;
min.u32 %r7, %r90, 4096;
rem.u32 %r221, %r77, %r74;
cvt.u32.u64 %r95, %rd15;
neg.s32 %r96, %r95;
and.b32 %r97, %r96, 15;
min.u32 %r98, %r97, %r7;
sub.s32 %r9, %r7, %r98;
shr.u32 %r10, %r9, 4;
cvt.u64.u32 %rd16, %r98;
add.s64 %rd17, %rd15, %rd16;
setp.ne.s32 %p4, %r88, 0;
setp.eq.s32 %p5, %r88, 0;
selp.b32 %r11, %r7, %r88, %p5;
@%p4 bra $L__BB1_8;
xor.b64 %rd30, %rd14, %rd15;
and.b64 %rd31, %rd30, 15;
setp.eq.s64 %p6, %rd31, 0;
@%p6 bra $L__BB1_11;
$L__BB1_8:
setp.ge.u32 %p7, %r221, %r10;
@%p7 bra $L__BB1_30;
mov.u32 %r187, %r221;
$L__BB1_10:
.pragma "nounroll";
shl.b32 %r99, %r187, 4;
cvt.u32.u64 %r100, %rd16;
or.b32 %r101, %r99, %r100;
rem.u32 %r102, %r101, %r11;
cvt.u64.u32 %rd32, %r102;
add.s64 %rd33, %rd14, %rd32;
ld.u8 %r103, [%rd33];
add.s32 %r104, %r102, 1;
setp.eq.s32 %p8, %r104, %r11;
selp.b32 %r105, 0, %r104, %p8;
cvt.u64.u32 %rd34, %r105;
add.s64 %rd35, %rd14, %rd34;
ld.u8 %r106, [%rd35];
prmt.b32 %r107, %r106, %r103, 30212;
add.s32 %r108, %r105, 1;
setp.eq.s32 %p9, %r108, %r11;
selp.b32 %r109, 0, %r108, %p9;
cvt.u64.u32 %rd36, %r109;
add.s64 %rd37, %rd14, %rd36;
ld.u8 %r110, [%rd37];
prmt.b32 %r111, %r110, %r107, 28756;
add.s32 %r112, %r109, 1;
setp.eq.s32 %p10, %r112, %r11;
selp.b32 %r113, 0, %r112, %p10;
cvt.u64.u32 %rd38, %r113;
add.s64 %rd39, %rd14, %rd38;
ld.u8 %r114, [%rd39];
add.s32 %r115, %r113, 1;
setp.eq.s32 %p11, %r115, %r11;
selp.b32 %r116, 0, %r115, %p11;
cvt.u64.u32 %rd40, %r116;
add.s64 %rd41, %rd14, %rd40;
ld.u8 %r117, [%rd41];
add.s32 %r118, %r116, 1;
setp.eq.s32 %p12, %r118, %r11;
selp.b32 %r119, 0, %r118, %p12;
cvt.u64.u32 %rd42, %r119;
add.s64 %rd43, %rd14, %rd42;
ld.u8 %r120, [%rd43];
prmt.b32 %r121, %r120, %r117, 30212;
add.s32 %r122, %r119, 1;
setp.eq.s32 %p13, %r122, %r11;
selp.b32 %r123, 0, %r122, %p13;
cvt.u64.u32 %rd44, %r123;
add.s64 %rd45, %rd14, %rd44;
ld.u8 %r124, [%rd45];
prmt.b32 %r125, %r124, %r121, 28756;
add.s32 %r126, %r123, 1;
setp.eq.s32 %p14, %r126, %r11;
selp.b32 %r127, 0, %r126, %p14;
cvt.u64.u32 %rd46, %r127;
add.s64 %rd47, %rd14, %rd46;
ld.u8 %r128, [%rd47];
add.s32 %r129, %r127, 1;
setp.eq.s32 %p15, %r129, %r11;
selp.b32 %r130, 0, %r129, %p15;
cvt.u64.u32 %rd48, %r130;
add.s64 %rd49, %rd14, %rd48;
ld.u8 %r131, [%rd49];
add.s32 %r132, %r130, 1;
setp.eq.s32 %p16, %r132, %r11;
selp.b32 %r133, 0, %r132, %p16;
cvt.u64.u32 %rd50, %r133;
add.s64 %rd51, %rd14, %rd50;
ld.u8 %r134, [%rd51];
prmt.b32 %r135, %r134, %r131, 30212;
add.s32 %r136, %r133, 1;
setp.eq.s32 %p17, %r136, %r11;
selp.b32 %r137, 0, %r136, %p17;
cvt.u64.u32 %rd52, %r137;
add.s64 %rd53, %rd14, %rd52;
ld.u8 %r138, [%rd53];
prmt.b32 %r139, %r138, %r135, 28756;
add.s32 %r140, %r137, 1;
setp.eq.s32 %p18, %r140, %r11;
selp.b32 %r141, 0, %r140, %p18;
cvt.u64.u32 %rd54, %r141;
add.s64 %rd55, %rd14, %rd54;
add.s32 %r142, %r141, 1;
setp.eq.s32 %p19, %r142, %r11;
selp.b32 %r143, 0, %r142, %p19;
ld.u8 %r144, [%rd55];
cvt.u64.u32 %rd56, %r143;
add.s64 %rd57, %rd14, %rd56;
ld.u8 %r145, [%rd57];
add.s32 %r146, %r143, 1;
setp.eq.s32 %p20, %r146, %r11;
selp.b32 %r147, 0, %r146, %p20;
cvt.u64.u32 %rd58, %r147;
add.s64 %rd59, %rd14, %rd58;
ld.u8 %r148, [%rd59];
prmt.b32 %r149, %r148, %r145, 30212;
add.s32 %r150, %r147, 1;
setp.eq.s32 %p21, %r150, %r11;
selp.b32 %r151, 0, %r150, %p21;
cvt.u64.u32 %rd60, %r151;
add.s64 %rd61, %rd14, %rd60;
ld.u8 %r152, [%rd61];
prmt.b32 %r153, %r152, %r149, 28756;
add.s32 %r154, %r151, 1;
setp.eq.s32 %p22, %r154, %r11;
selp.b32 %r155, 0, %r154, %p22;
cvt.u64.u32 %rd62, %r155;
add.s64 %rd63, %rd14, %rd62;
ld.u8 %r156, [%rd63];
mul.wide.u32 %rd64, %r187, 16;
add.s64 %rd65, %rd17, %rd64;
prmt.b32 %r157, %r156, %r153, 1620;
prmt.b32 %r158, %r144, %r139, 1620;
prmt.b32 %r159, %r128, %r125, 1620;
prmt.b32 %r160, %r114, %r111, 1620;
st.v4.u32 [%rd65], {%r160, %r159, %r158, %r157};
add.s32 %r187, %r187, %r74;
setp.lt.u32 %p23, %r187, %r10;
@%p23 bra $L__BB1_10;
$L__BB1_30:
cvt.u32.u64 %r186, %rd15;
neg.s32 %r185, %r186;
and.b32 %r184, %r185, 15;
min.u32 %r183, %r184, %r7;
sub.s32 %r182, %r7, %r183;
and.b32 %r67, %r182, -16;
sub.s32 %r68, %r7, %r67;
setp.ge.u32 %p34, %r221, %r68;
@%p34 bra $L__BB1_32;
$L__BB1_31:
.pragma "nounroll";
cvt.u32.u64 %r178, %rd16;
setp.lt.u32 %p35, %r221, %r178;
selp.b32 %r179, 0, %r67, %p35;
add.s32 %r180, %r179, %r221;
rem.u32 %r181, %r180, %r11;
cvt.u64.u32 %rd82, %r181;
add.s64 %rd83, %rd14, %rd82;
ld.u8 %rs1, [%rd83];
cvt.u64.u32 %rd84, %r180;
add.s64 %rd85, %rd15, %rd84;
st.u8 [%rd85], %rs1;
add.s32 %r221, %r221, %r74;
setp.lt.u32 %p36, %r221, %r68;
@%p36 bra $L__BB1_31;
$L__BB1_32:
add.s64 %rd86, %rd86, %rd4;
setp.lt.u64 %p37, %rd86, %rd3;
@%p37 bra $L__BB1_2;
$L__BB1_33:
ret;
}
)ptx";
// clang-format on

}  // namespace ferry::detail
