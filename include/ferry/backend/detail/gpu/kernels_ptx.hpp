// Generated from kernels.cu by cmake/embed-kernels. Do not edit.
#pragma once

namespace ferry::detail {

// The standard promises only literals of 64 KiB, and every supported compiler takes longer ones.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
// clang-format off
inline constexpr const char* kernels_ptx = R"ptx(
.version 8.0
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
.param .align 8 .b8 ferry_move_param_0[32]
)
.maxntid 1024, 1, 1
{
.reg .pred %p<43>;
.reg .b16 %rs<42>;
.reg .b32 %r<241>;
.reg .b64 %rd<116>;
ld.param.v2.u32 {%r80, %r81}, [ferry_move_param_0+16];
ld.param.u64 %rd34, [ferry_move_param_0+24];
ld.param.u64 %rd33, [ferry_move_param_0+8];
ld.param.u64 %rd32, [ferry_move_param_0];
mov.u32 %r1, %ntid.x;
mov.u32 %r82, %ctaid.x;
mov.u32 %r83, %tid.x;
mad.lo.s32 %r84, %r82, %r1, %r83;
cvt.u64.u32 %rd2, %r80;
mul.lo.s64 %rd3, %rd33, %rd2;
div.u32 %r85, %r84, %r81;
cvt.u64.u32 %rd110, %r85;
setp.le.u64 %p1, %rd3, %rd110;
@%p1 bra $L__BB1_40;
cvt.u32.u64 %r86, %rd110;
cvt.u32.u64 %r87, %rd2;
div.u32 %r88, %r86, %r87;
cvta.to.global.u64 %rd35, %rd32;
mul.wide.u32 %rd36, %r88, 32;
add.s64 %rd37, %rd35, %rd36;
ld.global.v2.u64 {%rd108, %rd109}, [%rd37];
ld.global.v2.u32 {%r202, %r203}, [%rd37+16];
mov.u32 %r91, %nctaid.x;
mul.lo.s32 %r92, %r91, %r1;
div.u32 %r93, %r92, %r81;
cvt.u64.u32 %rd8, %r93;
bra.uni $L__BB1_2;
$L__BB1_18:
setp.ge.u32 %p29, %r240, %r17;
@%p29 bra $L__BB1_37;
add.s64 %rd31, %rd27, %rd29;
mov.u32 %r223, %r240;
$L__BB1_20:
.pragma "nounroll";
setp.ge.u32 %p30, %r223, %r17;
@%p30 bra $L__BB1_22;
mul.wide.u32 %rd87, %r223, 16;
add.s64 %rd88, %rd31, %rd87;
ld.v4.u32 {%r227, %r226, %r225, %r224}, [%rd88];
$L__BB1_22:
add.s32 %r46, %r81, %r223;
setp.ge.u32 %p31, %r46, %r17;
@%p31 bra $L__BB1_24;
mul.wide.u32 %rd89, %r46, 16;
add.s64 %rd90, %rd31, %rd89;
ld.v4.u32 {%r231, %r230, %r229, %r228}, [%rd90];
$L__BB1_24:
add.s32 %r55, %r46, %r81;
setp.ge.u32 %p32, %r55, %r17;
@%p32 bra $L__BB1_26;
mul.wide.u32 %rd91, %r55, 16;
add.s64 %rd92, %rd31, %rd91;
ld.v4.u32 {%r235, %r234, %r233, %r232}, [%rd92];
$L__BB1_26:
add.s32 %r64, %r55, %r81;
setp.ge.u32 %p33, %r64, %r17;
@%p33 bra $L__BB1_28;
mul.wide.u32 %rd93, %r64, 16;
add.s64 %rd94, %rd31, %rd93;
ld.v4.u32 {%r239, %r238, %r237, %r236}, [%rd94];
$L__BB1_28:
@%p30 bra $L__BB1_30;
mul.wide.u32 %rd95, %r223, 16;
add.s64 %rd96, %rd30, %rd95;
st.v4.u32 [%rd96], {%r227, %r226, %r225, %r224};
$L__BB1_30:
@%p31 bra $L__BB1_32;
mul.wide.u32 %rd97, %r46, 16;
add.s64 %rd98, %rd30, %rd97;
st.v4.u32 [%rd98], {%r231, %r230, %r229, %r228};
$L__BB1_32:
@%p32 bra $L__BB1_34;
mul.wide.u32 %rd99, %r55, 16;
add.s64 %rd100, %rd30, %rd99;
st.v4.u32 [%rd100], {%r235, %r234, %r233, %r232};
$L__BB1_34:
@%p33 bra $L__BB1_36;
mul.wide.u32 %rd101, %r64, 16;
add.s64 %rd102, %rd30, %rd101;
st.v4.u32 [%rd102], {%r239, %r238, %r237, %r236};
$L__BB1_36:
add.s32 %r223, %r64, %r81;
setp.lt.u32 %p38, %r223, %r17;
@%p38 bra $L__BB1_20;
bra.uni $L__BB1_37;
$L__BB1_2:
mov.u64 %rd11, %rd110;
mov.u32 %r6, %r203;
mov.u32 %r5, %r202;
mov.u64 %rd10, %rd109;
mov.u64 %rd115, %rd108;
add.s64 %rd110, %rd11, %rd8;
setp.ge.u64 %p2, %rd110, %rd3;
@%p2 bra $L__BB1_7;
and.b64 %rd40, %rd110, -4294967296;
setp.eq.s64 %p3, %rd40, 0;
@%p3 bra $L__BB1_5;
div.u64 %rd111, %rd110, %rd2;
bra.uni $L__BB1_6;
$L__BB1_5:
cvt.u32.u64 %r95, %rd110;
div.u32 %r96, %r95, %r87;
cvt.u64.u32 %rd111, %r96;
$L__BB1_6:
cvta.to.global.u64 %rd107, %rd32;
shl.b64 %rd42, %rd111, 5;
add.s64 %rd43, %rd107, %rd42;
ld.global.v2.u64 {%rd108, %rd109}, [%rd43];
ld.global.v2.u32 {%r202, %r203}, [%rd43+16];
$L__BB1_7:
and.b64 %rd46, %rd11, -4294967296;
setp.eq.s64 %p4, %rd46, 0;
@%p4 bra $L__BB1_9;
rem.u64 %rd114, %rd11, %rd2;
bra.uni $L__BB1_10;
$L__BB1_9:
cvt.u32.u64 %r100, %rd11;
rem.u32 %r101, %r100, %r87;
cvt.u64.u32 %rd114, %r101;
$L__BB1_10:
cvt.u32.u64 %r102, %rd114;
shl.b32 %r12, %r102, 12;
setp.le.u32 %p5, %r5, %r12;
@%p5 bra $L__BB1_39;
sub.s64 %rd24, %rd115, %rd32;
setp.ge.u64 %p6, %rd24, %rd34;
@%p6 bra $L__BB1_13;
setp.eq.s32 %p7, %r6, 0;
selp.b32 %r103, %r5, %r6, %p7;
cvt.u64.u32 %rd47, %r103;
add.s64 %rd48, %rd24, %rd47;
setp.gt.u64 %p8, %rd48, %rd34;
add.s64 %rd49, %rd32, %rd24;
selp.b64 %rd115, %rd115, %rd49, %p8;
$L__BB1_13:
cvt.u32.u64 %r201, %rd114;
shl.b32 %r200, %r201, 12;
cvt.u64.u32 %rd50, %r200;
add.s64 %rd27, %rd115, %rd50;
add.s64 %rd28, %rd10, %rd50;
sub.s32 %r104, %r5, %r200;
min.u32 %r14, %r104, 4096;
rem.u32 %r240, %r84, %r81;
cvt.u32.u64 %r109, %rd28;
neg.s32 %r110, %r109;
and.b32 %r111, %r110, 15;
min.u32 %r112, %r111, %r14;
sub.s32 %r16, %r14, %r112;
shr.u32 %r17, %r16, 4;
cvt.u64.u32 %rd29, %r112;
add.s64 %rd30, %rd28, %rd29;
setp.ne.s32 %p9, %r6, 0;
setp.eq.s32 %p10, %r6, 0;
selp.b32 %r18, %r14, %r6, %p10;
@%p9 bra $L__BB1_15;
xor.b64 %rd51, %rd27, %rd28;
and.b64 %rd52, %rd51, 15;
setp.eq.s64 %p11, %rd52, 0;
@%p11 bra $L__BB1_18;
$L__BB1_15:
setp.ge.u32 %p12, %r240, %r17;
@%p12 bra $L__BB1_37;
mov.u32 %r206, %r240;
$L__BB1_17:
.pragma "nounroll";
shl.b32 %r113, %r206, 4;
cvt.u32.u64 %r114, %rd29;
or.b32 %r115, %r113, %r114;
rem.u32 %r116, %r115, %r18;
cvt.u64.u32 %rd53, %r116;
add.s64 %rd54, %rd27, %rd53;
ld.u8 %r117, [%rd54];
add.s32 %r118, %r116, 1;
setp.eq.s32 %p13, %r118, %r18;
selp.b32 %r119, 0, %r118, %p13;
cvt.u64.u32 %rd55, %r119;
add.s64 %rd56, %rd27, %rd55;
ld.u8 %r120, [%rd56];
prmt.b32 %r121, %r120, %r117, 30212;
add.s32 %r122, %r119, 1;
setp.eq.s32 %p14, %r122, %r18;
selp.b32 %r123, 0, %r122, %p14;
cvt.u64.u32 %rd57, %r123;
add.s64 %rd58, %rd27, %rd57;
ld.u8 %r124, [%rd58];
prmt.b32 %r125, %r124, %r121, 28756;
add.s32 %r126, %r123, 1;
setp.eq.s32 %p15, %r126, %r18;
selp.b32 %r127, 0, %r126, %p15;
cvt.u64.u32 %rd59, %r127;
add.s64 %rd60, %rd27, %rd59;
ld.u8 %r128, [%rd60];
add.s32 %r129, %r127, 1;
setp.eq.s32 %p16, %r129, %r18;
selp.b32 %r130, 0, %r129, %p16;
cvt.u64.u32 %rd61, %r130;
add.s64 %rd62, %rd27, %rd61;
ld.u8 %r131, [%rd62];
add.s32 %r132, %r130, 1;
setp.eq.s32 %p17, %r132, %r18;
selp.b32 %r133, 0, %r132, %p17;
cvt.u64.u32 %rd63, %r133;
add.s64 %rd64, %rd27, %rd63;
ld.u8 %r134, [%rd64];
prmt.b32 %r135, %r134, %r131, 30212;
add.s32 %r136, %r133, 1;
setp.eq.s32 %p18, %r136, %r18;
selp.b32 %r137, 0, %r136, %p18;
cvt.u64.u32 %rd65, %r137;
add.s64 %rd66, %rd27, %rd65;
ld.u8 %r138, [%rd66];
prmt.b32 %r139, %r138, %r135, 28756;
add.s32 %r140, %r137, 1;
setp.eq.s32 %p19, %r140, %r18;
selp.b32 %r141, 0, %r140, %p19;
cvt.u64.u32 %rd67, %r141;
add.s64 %rd68, %rd27, %rd67;
ld.u8 %r142, [%rd68];
add.s32 %r143, %r141, 1;
setp.eq.s32 %p20, %r143, %r18;
selp.b32 %r144, 0, %r143, %p20;
cvt.u64.u32 %rd69, %r144;
add.s64 %rd70, %rd27, %rd69;
ld.u8 %r145, [%rd70];
add.s32 %r146, %r144, 1;
setp.eq.s32 %p21, %r146, %r18;
selp.b32 %r147, 0, %r146, %p21;
cvt.u64.u32 %rd71, %r147;
add.s64 %rd72, %rd27, %rd71;
ld.u8 %r148, [%rd72];
prmt.b32 %r149, %r148, %r145, 30212;
add.s32 %r150, %r147, 1;
setp.eq.s32 %p22, %r150, %r18;
selp.b32 %r151, 0, %r150, %p22;
cvt.u64.u32 %rd73, %r151;
add.s64 %rd74, %rd27, %rd73;
ld.u8 %r152, [%rd74];
prmt.b32 %r153, %r152, %r149, 28756;
add.s32 %r154, %r151, 1;
setp.eq.s32 %p23, %r154, %r18;
selp.b32 %r155, 0, %r154, %p23;
cvt.u64.u32 %rd75, %r155;
add.s64 %rd76, %rd27, %rd75;
add.s32 %r156, %r155, 1;
setp.eq.s32 %p24, %r156, %r18;
selp.b32 %r157, 0, %r156, %p24;
ld.u8 %r158, [%rd76];
cvt.u64.u32 %rd77, %r157;
add.s64 %rd78, %rd27, %rd77;
ld.u8 %r159, [%rd78];
add.s32 %r160, %r157, 1;
setp.eq.s32 %p25, %r160, %r18;
selp.b32 %r161, 0, %r160, %p25;
cvt.u64.u32 %rd79, %r161;
add.s64 %rd80, %rd27, %rd79;
ld.u8 %r162, [%rd80];
prmt.b32 %r163, %r162, %r159, 30212;
add.s32 %r164, %r161, 1;
setp.eq.s32 %p26, %r164, %r18;
selp.b32 %r165, 0, %r164, %p26;
cvt.u64.u32 %rd81, %r165;
add.s64 %rd82, %rd27, %rd81;
ld.u8 %r166, [%rd82];
prmt.b32 %r167, %r166, %r163, 28756;
add.s32 %r168, %r165, 1;
setp.eq.s32 %p27, %r168, %r18;
selp.b32 %r169, 0, %r168, %p27;
cvt.u64.u32 %rd83, %r169;
add.s64 %rd84, %rd27, %rd83;
ld.u8 %r170, [%rd84];
mul.wide.u32 %rd85, %r206, 16;
add.s64 %rd86, %rd30, %rd85;
prmt.b32 %r171, %r170, %r167, 1620;
prmt.b32 %r172, %r158, %r153, 1620;
prmt.b32 %r173, %r142, %r139, 1620;
prmt.b32 %r174, %r128, %r125, 1620;
st.v4.u32 [%rd86], {%r174, %r173, %r172, %r171};
add.s32 %r206, %r206, %r81;
setp.lt.u32 %p28, %r206, %r17;
@%p28 bra $L__BB1_17;
$L__BB1_37:
cvt.u32.u64 %r199, %rd114;
shl.b32 %r198, %r199, 12;
sub.s32 %r197, %r5, %r198;
min.u32 %r196, %r197, 4096;
and.b32 %r74, %r16, -16;
sub.s32 %r75, %r196, %r74;
setp.ge.u32 %p39, %r240, %r75;
@%p39 bra $L__BB1_39;
$L__BB1_38:
.pragma "nounroll";
cvt.u32.u64 %r192, %rd29;
setp.lt.u32 %p40, %r240, %r192;
selp.b32 %r193, 0, %r74, %p40;
add.s32 %r194, %r193, %r240;
rem.u32 %r195, %r194, %r18;
cvt.u64.u32 %rd103, %r195;
add.s64 %rd104, %rd27, %rd103;
ld.u8 %rs41, [%rd104];
cvt.u64.u32 %rd105, %r194;
add.s64 %rd106, %rd28, %rd105;
st.u8 [%rd106], %rs41;
add.s32 %r240, %r240, %r81;
setp.lt.u32 %p41, %r240, %r75;
@%p41 bra $L__BB1_38;
$L__BB1_39:
setp.lt.u64 %p42, %rd110, %rd3;
@%p42 bra $L__BB1_2;
$L__BB1_40:
ret;
}
.visible .entry ferry_move_few(
.param .align 8 .b8 ferry_move_few_param_0[32],
.param .align 16 .b8 ferry_move_few_param_1[1024]
)
.maxntid 1024, 1, 1
{
.reg .pred %p<43>;
.reg .b16 %rs<42>;
.reg .b32 %r<243>;
.reg .b64 %rd<126>;
ld.param.v2.u32 {%r80, %r81}, [ferry_move_few_param_0+16];
mov.b64 %rd38, ferry_move_few_param_1;
ld.param.u64 %rd37, [ferry_move_few_param_0+24];
ld.param.u64 %rd36, [ferry_move_few_param_0+8];
mov.u32 %r1, %ntid.x;
mov.u32 %r82, %ctaid.x;
mov.u32 %r83, %tid.x;
mad.lo.s32 %r84, %r82, %r1, %r83;
cvt.u64.u32 %rd1, %r80;
mul.lo.s64 %rd2, %rd36, %rd1;
div.u32 %r85, %r84, %r81;
cvt.u64.u32 %rd120, %r85;
setp.le.u64 %p1, %rd2, %rd120;
@%p1 bra $L__BB2_40;
cvt.u32.u64 %r86, %rd120;
cvt.u32.u64 %r87, %rd1;
div.u32 %r88, %r86, %r87;
mul.wide.u32 %rd40, %r88, 32;
add.s64 %rd41, %rd38, %rd40;
ld.param.v2.u64 {%rd118, %rd119}, [%rd41];
ld.param.v2.u32 {%r204, %r205}, [%rd41+16];
mov.u32 %r91, %nctaid.x;
mul.lo.s32 %r92, %r91, %r1;
div.u32 %r93, %r92, %r81;
cvt.u64.u32 %rd7, %r93;
bra.uni $L__BB2_2;
$L__BB2_18:
setp.ge.u32 %p29, %r242, %r17;
@%p29 bra $L__BB2_37;
add.s64 %rd34, %rd30, %rd32;
mov.u32 %r225, %r242;
$L__BB2_20:
.pragma "nounroll";
setp.ge.u32 %p30, %r225, %r17;
@%p30 bra $L__BB2_22;
mul.wide.u32 %rd93, %r225, 16;
add.s64 %rd94, %rd34, %rd93;
ld.v4.u32 {%r229, %r228, %r227, %r226}, [%rd94];
$L__BB2_22:
add.s32 %r46, %r81, %r225;
setp.ge.u32 %p31, %r46, %r17;
@%p31 bra $L__BB2_24;
mul.wide.u32 %rd95, %r46, 16;
add.s64 %rd96, %rd34, %rd95;
ld.v4.u32 {%r233, %r232, %r231, %r230}, [%rd96];
$L__BB2_24:
add.s32 %r55, %r46, %r81;
setp.ge.u32 %p32, %r55, %r17;
@%p32 bra $L__BB2_26;
mul.wide.u32 %rd97, %r55, 16;
add.s64 %rd98, %rd34, %rd97;
ld.v4.u32 {%r237, %r236, %r235, %r234}, [%rd98];
$L__BB2_26:
add.s32 %r64, %r55, %r81;
setp.ge.u32 %p33, %r64, %r17;
@%p33 bra $L__BB2_28;
mul.wide.u32 %rd99, %r64, 16;
add.s64 %rd100, %rd34, %rd99;
ld.v4.u32 {%r241, %r240, %r239, %r238}, [%rd100];
$L__BB2_28:
@%p30 bra $L__BB2_30;
mul.wide.u32 %rd101, %r225, 16;
add.s64 %rd102, %rd33, %rd101;
st.global.v4.u32 [%rd102], {%r229, %r228, %r227, %r226};
$L__BB2_30:
@%p31 bra $L__BB2_32;
mul.wide.u32 %rd103, %r46, 16;
add.s64 %rd104, %rd33, %rd103;
st.global.v4.u32 [%rd104], {%r233, %r232, %r231, %r230};
$L__BB2_32:
@%p32 bra $L__BB2_34;
mul.wide.u32 %rd105, %r55, 16;
add.s64 %rd106, %rd33, %rd105;
st.global.v4.u32 [%rd106], {%r237, %r236, %r235, %r234};
$L__BB2_34:
@%p33 bra $L__BB2_36;
mul.wide.u32 %rd107, %r64, 16;
add.s64 %rd108, %rd33, %rd107;
st.global.v4.u32 [%rd108], {%r241, %r240, %r239, %r238};
$L__BB2_36:
add.s32 %r225, %r64, %r81;
setp.lt.u32 %p38, %r225, %r17;
@%p38 bra $L__BB2_20;
bra.uni $L__BB2_37;
$L__BB2_2:
mov.u64 %rd11, %rd120;
mov.u32 %r6, %r205;
mov.u32 %r5, %r204;
mov.u64 %rd10, %rd119;
mov.u64 %rd125, %rd118;
add.s64 %rd120, %rd11, %rd7;
setp.ge.u64 %p2, %rd120, %rd2;
@%p2 bra $L__BB2_7;
and.b64 %rd44, %rd120, -4294967296;
setp.eq.s64 %p3, %rd44, 0;
@%p3 bra $L__BB2_5;
div.u64 %rd121, %rd120, %rd1;
bra.uni $L__BB2_6;
$L__BB2_5:
cvt.u32.u64 %r95, %rd120;
div.u32 %r96, %r95, %r87;
cvt.u64.u32 %rd121, %r96;
$L__BB2_6:
shl.b64 %rd46, %rd121, 5;
add.s64 %rd47, %rd38, %rd46;
ld.param.v2.u64 {%rd118, %rd119}, [%rd47];
ld.param.v2.u32 {%r204, %r205}, [%rd47+16];
$L__BB2_7:
and.b64 %rd50, %rd11, -4294967296;
setp.eq.s64 %p4, %rd50, 0;
@%p4 bra $L__BB2_9;
rem.u64 %rd124, %rd11, %rd1;
bra.uni $L__BB2_10;
$L__BB2_9:
cvt.u32.u64 %r100, %rd11;
rem.u32 %r101, %r100, %r87;
cvt.u64.u32 %rd124, %r101;
$L__BB2_10:
cvt.u32.u64 %r102, %rd124;
shl.b32 %r12, %r102, 12;
setp.le.u32 %p5, %r5, %r12;
@%p5 bra $L__BB2_39;
ld.param.u64 %rd114, [ferry_move_few_param_0];
sub.s64 %rd26, %rd125, %rd114;
setp.ge.u64 %p6, %rd26, %rd37;
@%p6 bra $L__BB2_13;
setp.eq.s32 %p7, %r6, 0;
selp.b32 %r103, %r5, %r6, %p7;
cvt.u64.u32 %rd51, %r103;
add.s64 %rd52, %rd26, %rd51;
setp.gt.u64 %p8, %rd52, %rd37;
add.s64 %rd54, %rd38, %rd26;
cvta.param.u64 %rd55, %rd54;
selp.b64 %rd125, %rd125, %rd55, %p8;
$L__BB2_13:
cvt.u32.u64 %r201, %rd124;
shl.b32 %r200, %r201, 12;
cvta.to.global.u64 %rd115, %rd10;
cvt.u64.u32 %rd29, %r200;
add.s64 %rd30, %rd125, %rd29;
add.s64 %rd31, %rd10, %rd29;
sub.s32 %r104, %r5, %r200;
min.u32 %r14, %r104, 4096;
rem.u32 %r242, %r84, %r81;
cvt.u32.u64 %r109, %rd31;
neg.s32 %r110, %r109;
and.b32 %r111, %r110, 15;
min.u32 %r112, %r111, %r14;
sub.s32 %r16, %r14, %r112;
shr.u32 %r17, %r16, 4;
cvt.u64.u32 %rd32, %r112;
add.s64 %rd56, %rd32, %rd29;
add.s64 %rd33, %rd115, %rd56;
setp.ne.s32 %p9, %r6, 0;
setp.eq.s32 %p10, %r6, 0;
selp.b32 %r18, %r14, %r6, %p10;
@%p9 bra $L__BB2_15;
xor.b64 %rd57, %rd30, %rd31;
and.b64 %rd58, %rd57, 15;
setp.eq.s64 %p11, %rd58, 0;
@%p11 bra $L__BB2_18;
$L__BB2_15:
setp.ge.u32 %p12, %r242, %r17;
@%p12 bra $L__BB2_37;
mov.u32 %r208, %r242;
$L__BB2_17:
.pragma "nounroll";
shl.b32 %r113, %r208, 4;
cvt.u32.u64 %r114, %rd32;
or.b32 %r115, %r113, %r114;
rem.u32 %r116, %r115, %r18;
cvt.u64.u32 %rd59, %r116;
add.s64 %rd60, %rd30, %rd59;
ld.u8 %r117, [%rd60];
add.s32 %r118, %r116, 1;
setp.eq.s32 %p13, %r118, %r18;
selp.b32 %r119, 0, %r118, %p13;
cvt.u64.u32 %rd61, %r119;
add.s64 %rd62, %rd30, %rd61;
ld.u8 %r120, [%rd62];
prmt.b32 %r121, %r120, %r117, 30212;
add.s32 %r122, %r119, 1;
setp.eq.s32 %p14, %r122, %r18;
selp.b32 %r123, 0, %r122, %p14;
cvt.u64.u32 %rd63, %r123;
add.s64 %rd64, %rd30, %rd63;
ld.u8 %r124, [%rd64];
prmt.b32 %r125, %r124, %r121, 28756;
add.s32 %r126, %r123, 1;
setp.eq.s32 %p15, %r126, %r18;
selp.b32 %r127, 0, %r126, %p15;
cvt.u64.u32 %rd65, %r127;
add.s64 %rd66, %rd30, %rd65;
ld.u8 %r128, [%rd66];
add.s32 %r129, %r127, 1;
setp.eq.s32 %p16, %r129, %r18;
selp.b32 %r130, 0, %r129, %p16;
cvt.u64.u32 %rd67, %r130;
add.s64 %rd68, %rd30, %rd67;
ld.u8 %r131, [%rd68];
add.s32 %r132, %r130, 1;
setp.eq.s32 %p17, %r132, %r18;
selp.b32 %r133, 0, %r132, %p17;
cvt.u64.u32 %rd69, %r133;
add.s64 %rd70, %rd30, %rd69;
ld.u8 %r134, [%rd70];
prmt.b32 %r135, %r134, %r131, 30212;
add.s32 %r136, %r133, 1;
setp.eq.s32 %p18, %r136, %r18;
selp.b32 %r137, 0, %r136, %p18;
cvt.u64.u32 %rd71, %r137;
add.s64 %rd72, %rd30, %rd71;
ld.u8 %r138, [%rd72];
prmt.b32 %r139, %r138, %r135, 28756;
add.s32 %r140, %r137, 1;
setp.eq.s32 %p19, %r140, %r18;
selp.b32 %r141, 0, %r140, %p19;
cvt.u64.u32 %rd73, %r141;
add.s64 %rd74, %rd30, %rd73;
ld.u8 %r142, [%rd74];
add.s32 %r143, %r141, 1;
setp.eq.s32 %p20, %r143, %r18;
selp.b32 %r144, 0, %r143, %p20;
cvt.u64.u32 %rd75, %r144;
add.s64 %rd76, %rd30, %rd75;
ld.u8 %r145, [%rd76];
add.s32 %r146, %r144, 1;
setp.eq.s32 %p21, %r146, %r18;
selp.b32 %r147, 0, %r146, %p21;
cvt.u64.u32 %rd77, %r147;
add.s64 %rd78, %rd30, %rd77;
ld.u8 %r148, [%rd78];
prmt.b32 %r149, %r148, %r145, 30212;
add.s32 %r150, %r147, 1;
setp.eq.s32 %p22, %r150, %r18;
selp.b32 %r151, 0, %r150, %p22;
cvt.u64.u32 %rd79, %r151;
add.s64 %rd80, %rd30, %rd79;
ld.u8 %r152, [%rd80];
prmt.b32 %r153, %r152, %r149, 28756;
add.s32 %r154, %r151, 1;
setp.eq.s32 %p23, %r154, %r18;
selp.b32 %r155, 0, %r154, %p23;
cvt.u64.u32 %rd81, %r155;
add.s64 %rd82, %rd30, %rd81;
add.s32 %r156, %r155, 1;
setp.eq.s32 %p24, %r156, %r18;
selp.b32 %r157, 0, %r156, %p24;
ld.u8 %r158, [%rd82];
cvt.u64.u32 %rd83, %r157;
add.s64 %rd84, %rd30, %rd83;
ld.u8 %r159, [%rd84];
add.s32 %r160, %r157, 1;
setp.eq.s32 %p25, %r160, %r18;
selp.b32 %r161, 0, %r160, %p25;
cvt.u64.u32 %rd85, %r161;
add.s64 %rd86, %rd30, %rd85;
ld.u8 %r162, [%rd86];
prmt.b32 %r163, %r162, %r159, 30212;
add.s32 %r164, %r161, 1;
setp.eq.s32 %p26, %r164, %r18;
selp.b32 %r165, 0, %r164, %p26;
cvt.u64.u32 %rd87, %r165;
add.s64 %rd88, %rd30, %rd87;
ld.u8 %r166, [%rd88];
prmt.b32 %r167, %r166, %r163, 28756;
add.s32 %r168, %r165, 1;
setp.eq.s32 %p27, %r168, %r18;
selp.b32 %r169, 0, %r168, %p27;
cvt.u64.u32 %rd89, %r169;
add.s64 %rd90, %rd30, %rd89;
ld.u8 %r170, [%rd90];
mul.wide.u32 %rd91, %r208, 16;
add.s64 %rd92, %rd33, %rd91;
prmt.b32 %r171, %r170, %r167, 1620;
prmt.b32 %r172, %r158, %r153, 1620;
prmt.b32 %r173, %r142, %r139, 1620;
prmt.b32 %r174, %r128, %r125, 1620;
st.global.v4.u32 [%rd92], {%r174, %r173, %r172, %r171};
add.s32 %r208, %r208, %r81;
setp.lt.u32 %p28, %r208, %r17;
@%p28 bra $L__BB2_17;
$L__BB2_37:
cvt.u32.u64 %r199, %rd124;
shl.b32 %r198, %r199, 12;
sub.s32 %r197, %r5, %r198;
min.u32 %r196, %r197, 4096;
and.b32 %r74, %r16, -16;
sub.s32 %r75, %r196, %r74;
setp.ge.u32 %p39, %r242, %r75;
@%p39 bra $L__BB2_39;
$L__BB2_38:
.pragma "nounroll";
cvt.u32.u64 %r203, %rd124;
shl.b32 %r202, %r203, 12;
cvt.u64.u32 %rd117, %r200;
cvta.to.global.u64 %rd116, %rd10;
cvt.u32.u64 %r192, %rd32;
setp.lt.u32 %p40, %r242, %r192;
selp.b32 %r193, 0, %r74, %p40;
add.s32 %r194, %r193, %r242;
rem.u32 %r195, %r194, %r18;
cvt.u64.u32 %rd109, %r195;
add.s64 %rd110, %rd30, %rd109;
ld.u8 %rs41, [%rd110];
cvt.u64.u32 %rd111, %r194;
add.s64 %rd112, %rd111, %rd117;
add.s64 %rd113, %rd116, %rd112;
st.global.u8 [%rd113], %rs41;
add.s32 %r242, %r242, %r81;
setp.lt.u32 %p41, %r242, %r75;
@%p41 bra $L__BB2_38;
$L__BB2_39:
setp.lt.u64 %p42, %rd120, %rd2;
@%p42 bra $L__BB2_2;
$L__BB2_40:
ret;
}
.visible .entry ferry_move_box(
.param .align 8 .b8 ferry_move_box_param_0[88]
)
.maxntid 256, 1, 1
{
.reg .pred %p<76>;
.reg .b16 %rs<22>;
.reg .b32 %r<298>;
.reg .b64 %rd<622>;
ld.param.u64 %rd1, [ferry_move_box_param_0];
ld.param.u64 %rd2, [ferry_move_box_param_0+8];
ld.param.u64 %rd3, [ferry_move_box_param_0+16];
ld.param.u64 %rd4, [ferry_move_box_param_0+24];
ld.param.u64 %rd5, [ferry_move_box_param_0+32];
ld.param.u64 %rd6, [ferry_move_box_param_0+40];
ld.param.u64 %rd7, [ferry_move_box_param_0+48];
ld.param.u64 %rd8, [ferry_move_box_param_0+56];
ld.param.u64 %rd9, [ferry_move_box_param_0+64];
ld.param.u64 %rd10, [ferry_move_box_param_0+72];
ld.param.u32 %r85, [ferry_move_box_param_0+80];
setp.eq.s32 %p1, %r85, 16;
@%p1 bra $L__BB3_83;
ld.param.u32 %r238, [ferry_move_box_param_0+80];
setp.eq.s32 %p2, %r238, 8;
@%p2 bra $L__BB3_43;
ld.param.u32 %r239, [ferry_move_box_param_0+80];
setp.ne.s32 %p3, %r239, 4;
@%p3 bra $L__BB3_123;
mov.u32 %r86, %nctaid.x;
mov.u32 %r87, %ntid.x;
mul.wide.u32 %rd11, %r86, %r87;
mov.u32 %r88, %ctaid.x;
mul.wide.u32 %rd249, %r88, %r87;
mov.u32 %r89, %tid.x;
cvt.u64.u32 %rd250, %r89;
add.s64 %rd558, %rd249, %rd250;
shr.u64 %rd13, %rd10, 2;
setp.ge.u64 %p4, %rd558, %rd13;
@%p4 bra $L__BB3_163;
$L__BB3_5:
.pragma "nounroll";
setp.ge.u64 %p5, %rd558, %rd13;
@%p5 bra $L__BB3_34;
shl.b64 %rd252, %rd558, 2;
add.s64 %rd19, %rd252, %rd9;
or.b64 %rd253, %rd19, %rd7;
and.b64 %rd254, %rd253, -4294967296;
setp.eq.s64 %p6, %rd254, 0;
@%p6 bra $L__BB3_8;
div.u64 %rd559, %rd19, %rd7;
bra.uni $L__BB3_9;
$L__BB3_8:
cvt.u32.u64 %r91, %rd7;
cvt.u32.u64 %r92, %rd19;
div.u32 %r93, %r92, %r91;
cvt.u64.u32 %rd559, %r93;
$L__BB3_9:
or.b64 %rd255, %rd559, %rd8;
and.b64 %rd256, %rd255, -4294967296;
setp.eq.s64 %p7, %rd256, 0;
@%p7 bra $L__BB3_11;
div.u64 %rd560, %rd559, %rd8;
bra.uni $L__BB3_12;
$L__BB3_11:
cvt.u32.u64 %r94, %rd8;
cvt.u32.u64 %r95, %rd559;
div.u32 %r96, %r95, %r94;
cvt.u64.u32 %rd560, %r96;
$L__BB3_12:
mul.lo.s64 %rd257, %rd559, %rd7;
sub.s64 %rd258, %rd19, %rd257;
mul.lo.s64 %rd259, %rd560, %rd8;
sub.s64 %rd260, %rd559, %rd259;
mul.lo.s64 %rd261, %rd560, %rd3;
add.s64 %rd262, %rd261, %rd1;
mul.lo.s64 %rd263, %rd260, %rd2;
add.s64 %rd264, %rd262, %rd258;
add.s64 %rd265, %rd264, %rd263;
ld.u32 %r249, [%rd265];
mul.lo.s64 %rd266, %rd560, %rd6;
add.s64 %rd267, %rd266, %rd4;
mul.lo.s64 %rd268, %rd260, %rd5;
add.s64 %rd269, %rd267, %rd258;
add.s64 %rd570, %rd269, %rd268;
add.s64 %rd28, %rd11, %rd558;
setp.ge.u64 %p8, %rd28, %rd13;
@%p8 bra $L__BB3_34;
shl.b64 %rd270, %rd28, 2;
add.s64 %rd29, %rd270, %rd9;
or.b64 %rd271, %rd29, %rd7;
and.b64 %rd272, %rd271, -4294967296;
setp.eq.s64 %p9, %rd272, 0;
@%p9 bra $L__BB3_15;
div.u64 %rd561, %rd29, %rd7;
bra.uni $L__BB3_16;
$L__BB3_15:
cvt.u32.u64 %r97, %rd7;
cvt.u32.u64 %r98, %rd29;
div.u32 %r99, %r98, %r97;
cvt.u64.u32 %rd561, %r99;
$L__BB3_16:
or.b64 %rd273, %rd561, %rd8;
and.b64 %rd274, %rd273, -4294967296;
setp.eq.s64 %p10, %rd274, 0;
@%p10 bra $L__BB3_18;
div.u64 %rd562, %rd561, %rd8;
bra.uni $L__BB3_19;
$L__BB3_18:
cvt.u32.u64 %r100, %rd8;
cvt.u32.u64 %r101, %rd561;
div.u32 %r102, %r101, %r100;
cvt.u64.u32 %rd562, %r102;
$L__BB3_19:
mul.lo.s64 %rd275, %rd561, %rd7;
sub.s64 %rd276, %rd29, %rd275;
mul.lo.s64 %rd277, %rd562, %rd8;
sub.s64 %rd278, %rd561, %rd277;
mul.lo.s64 %rd279, %rd562, %rd3;
add.s64 %rd280, %rd279, %rd1;
mul.lo.s64 %rd281, %rd278, %rd2;
add.s64 %rd282, %rd280, %rd276;
add.s64 %rd283, %rd282, %rd281;
ld.u32 %r248, [%rd283];
mul.lo.s64 %rd284, %rd562, %rd6;
add.s64 %rd285, %rd284, %rd4;
mul.lo.s64 %rd286, %rd278, %rd5;
add.s64 %rd287, %rd285, %rd276;
add.s64 %rd569, %rd287, %rd286;
add.s64 %rd39, %rd28, %rd11;
setp.ge.u64 %p11, %rd39, %rd13;
@%p11 bra $L__BB3_34;
shl.b64 %rd288, %rd39, 2;
add.s64 %rd40, %rd288, %rd9;
or.b64 %rd289, %rd40, %rd7;
and.b64 %rd290, %rd289, -4294967296;
setp.eq.s64 %p12, %rd290, 0;
@%p12 bra $L__BB3_22;
div.u64 %rd563, %rd40, %rd7;
bra.uni $L__BB3_23;
$L__BB3_22:
cvt.u32.u64 %r103, %rd7;
cvt.u32.u64 %r104, %rd40;
div.u32 %r105, %r104, %r103;
cvt.u64.u32 %rd563, %r105;
$L__BB3_23:
or.b64 %rd291, %rd563, %rd8;
and.b64 %rd292, %rd291, -4294967296;
setp.eq.s64 %p13, %rd292, 0;
@%p13 bra $L__BB3_25;
div.u64 %rd564, %rd563, %rd8;
bra.uni $L__BB3_26;
$L__BB3_25:
cvt.u32.u64 %r106, %rd8;
cvt.u32.u64 %r107, %rd563;
div.u32 %r108, %r107, %r106;
cvt.u64.u32 %rd564, %r108;
$L__BB3_26:
mul.lo.s64 %rd293, %rd563, %rd7;
sub.s64 %rd294, %rd40, %rd293;
mul.lo.s64 %rd295, %rd564, %rd8;
sub.s64 %rd296, %rd563, %rd295;
mul.lo.s64 %rd297, %rd564, %rd3;
add.s64 %rd298, %rd297, %rd1;
mul.lo.s64 %rd299, %rd296, %rd2;
add.s64 %rd300, %rd298, %rd294;
add.s64 %rd301, %rd300, %rd299;
ld.u32 %r247, [%rd301];
mul.lo.s64 %rd302, %rd564, %rd6;
add.s64 %rd303, %rd302, %rd4;
mul.lo.s64 %rd304, %rd296, %rd5;
add.s64 %rd305, %rd303, %rd294;
add.s64 %rd568, %rd305, %rd304;
add.s64 %rd51, %rd39, %rd11;
setp.ge.u64 %p14, %rd51, %rd13;
@%p14 bra $L__BB3_34;
shl.b64 %rd306, %rd51, 2;
add.s64 %rd52, %rd306, %rd9;
or.b64 %rd307, %rd52, %rd7;
and.b64 %rd308, %rd307, -4294967296;
setp.eq.s64 %p15, %rd308, 0;
@%p15 bra $L__BB3_29;
div.u64 %rd565, %rd52, %rd7;
bra.uni $L__BB3_30;
$L__BB3_29:
cvt.u32.u64 %r109, %rd7;
cvt.u32.u64 %r110, %rd52;
div.u32 %r111, %r110, %r109;
cvt.u64.u32 %rd565, %r111;
$L__BB3_30:
or.b64 %rd309, %rd565, %rd8;
and.b64 %rd310, %rd309, -4294967296;
setp.eq.s64 %p16, %rd310, 0;
@%p16 bra $L__BB3_32;
div.u64 %rd566, %rd565, %rd8;
bra.uni $L__BB3_33;
$L__BB3_32:
cvt.u32.u64 %r112, %rd8;
cvt.u32.u64 %r113, %rd565;
div.u32 %r114, %r113, %r112;
cvt.u64.u32 %rd566, %r114;
$L__BB3_33:
mul.lo.s64 %rd311, %rd565, %rd7;
sub.s64 %rd312, %rd52, %rd311;
mul.lo.s64 %rd313, %rd566, %rd8;
sub.s64 %rd314, %rd565, %rd313;
mul.lo.s64 %rd315, %rd566, %rd3;
add.s64 %rd316, %rd315, %rd1;
mul.lo.s64 %rd317, %rd314, %rd2;
add.s64 %rd318, %rd316, %rd312;
add.s64 %rd319, %rd318, %rd317;
ld.u32 %r246, [%rd319];
mul.lo.s64 %rd320, %rd566, %rd6;
add.s64 %rd321, %rd320, %rd4;
mul.lo.s64 %rd322, %rd314, %rd5;
add.s64 %rd323, %rd321, %rd312;
add.s64 %rd567, %rd323, %rd322;
$L__BB3_34:
@%p5 bra $L__BB3_36;
st.u32 [%rd570], %r249;
$L__BB3_36:
add.s64 %rd67, %rd11, %rd558;
setp.ge.u64 %p18, %rd67, %rd13;
@%p18 bra $L__BB3_38;
st.u32 [%rd569], %r248;
$L__BB3_38:
add.s64 %rd68, %rd67, %rd11;
setp.ge.u64 %p19, %rd68, %rd13;
@%p19 bra $L__BB3_40;
st.u32 [%rd568], %r247;
$L__BB3_40:
add.s64 %rd69, %rd68, %rd11;
setp.ge.u64 %p20, %rd69, %rd13;
@%p20 bra $L__BB3_42;
st.u32 [%rd567], %r246;
$L__BB3_42:
add.s64 %rd558, %rd69, %rd11;
setp.lt.u64 %p21, %rd558, %rd13;
@%p21 bra $L__BB3_5;
bra.uni $L__BB3_163;
$L__BB3_83:
mov.u32 %r152, %ntid.x;
mov.u32 %r153, %ctaid.x;
mul.wide.u32 %rd399, %r153, %r152;
mov.u32 %r154, %tid.x;
cvt.u64.u32 %rd400, %r154;
add.s64 %rd592, %rd399, %rd400;
shr.u64 %rd132, %rd10, 4;
setp.ge.u64 %p40, %rd592, %rd132;
@%p40 bra $L__BB3_163;
$L__BB3_85:
.pragma "nounroll";
setp.ge.u64 %p41, %rd592, %rd132;
@%p41 bra $L__BB3_114;
shl.b64 %rd402, %rd592, 4;
add.s64 %rd138, %rd402, %rd9;
or.b64 %rd403, %rd138, %rd7;
and.b64 %rd404, %rd403, -4294967296;
setp.eq.s64 %p42, %rd404, 0;
@%p42 bra $L__BB3_88;
div.u64 %rd593, %rd138, %rd7;
bra.uni $L__BB3_89;
$L__BB3_88:
cvt.u32.u64 %r156, %rd7;
cvt.u32.u64 %r157, %rd138;
div.u32 %r158, %r157, %r156;
cvt.u64.u32 %rd593, %r158;
$L__BB3_89:
or.b64 %rd405, %rd593, %rd8;
and.b64 %rd406, %rd405, -4294967296;
setp.eq.s64 %p43, %rd406, 0;
@%p43 bra $L__BB3_91;
div.u64 %rd594, %rd593, %rd8;
bra.uni $L__BB3_92;
$L__BB3_91:
cvt.u32.u64 %r159, %rd8;
cvt.u32.u64 %r160, %rd593;
div.u32 %r161, %r160, %r159;
cvt.u64.u32 %rd594, %r161;
$L__BB3_92:
mul.lo.s64 %rd407, %rd593, %rd7;
sub.s64 %rd408, %rd138, %rd407;
mul.lo.s64 %rd409, %rd594, %rd8;
sub.s64 %rd410, %rd593, %rd409;
mul.lo.s64 %rd411, %rd594, %rd3;
add.s64 %rd412, %rd411, %rd1;
mul.lo.s64 %rd413, %rd410, %rd2;
add.s64 %rd414, %rd412, %rd408;
add.s64 %rd415, %rd414, %rd413;
ld.v4.u32 {%r297, %r296, %r295, %r294}, [%rd415];
mul.lo.s64 %rd416, %rd594, %rd6;
add.s64 %rd417, %rd416, %rd4;
mul.lo.s64 %rd418, %rd410, %rd5;
add.s64 %rd419, %rd417, %rd408;
add.s64 %rd604, %rd419, %rd418;
mov.u32 %r166, %nctaid.x;
mul.wide.u32 %rd420, %r166, %r152;
add.s64 %rd147, %rd420, %rd592;
setp.ge.u64 %p44, %rd147, %rd132;
@%p44 bra $L__BB3_114;
shl.b64 %rd421, %rd147, 4;
add.s64 %rd148, %rd421, %rd9;
or.b64 %rd422, %rd148, %rd7;
and.b64 %rd423, %rd422, -4294967296;
setp.eq.s64 %p45, %rd423, 0;
@%p45 bra $L__BB3_95;
div.u64 %rd595, %rd148, %rd7;
bra.uni $L__BB3_96;
$L__BB3_95:
cvt.u32.u64 %r168, %rd7;
cvt.u32.u64 %r169, %rd148;
div.u32 %r170, %r169, %r168;
cvt.u64.u32 %rd595, %r170;
$L__BB3_96:
or.b64 %rd424, %rd595, %rd8;
and.b64 %rd425, %rd424, -4294967296;
setp.eq.s64 %p46, %rd425, 0;
@%p46 bra $L__BB3_98;
div.u64 %rd596, %rd595, %rd8;
bra.uni $L__BB3_99;
$L__BB3_98:
cvt.u32.u64 %r171, %rd8;
cvt.u32.u64 %r172, %rd595;
div.u32 %r173, %r172, %r171;
cvt.u64.u32 %rd596, %r173;
$L__BB3_99:
mov.u32 %r240, %nctaid.x;
mul.wide.u32 %rd552, %r240, %r152;
mul.lo.s64 %rd426, %rd595, %rd7;
sub.s64 %rd427, %rd148, %rd426;
mul.lo.s64 %rd428, %rd596, %rd8;
sub.s64 %rd429, %rd595, %rd428;
mul.lo.s64 %rd430, %rd596, %rd3;
add.s64 %rd431, %rd430, %rd1;
mul.lo.s64 %rd432, %rd429, %rd2;
add.s64 %rd433, %rd431, %rd427;
add.s64 %rd434, %rd433, %rd432;
ld.v4.u32 {%r293, %r292, %r291, %r290}, [%rd434];
mul.lo.s64 %rd435, %rd596, %rd6;
add.s64 %rd436, %rd435, %rd4;
mul.lo.s64 %rd437, %rd429, %rd5;
add.s64 %rd438, %rd436, %rd427;
add.s64 %rd603, %rd438, %rd437;
add.s64 %rd158, %rd147, %rd552;
setp.ge.u64 %p47, %rd158, %rd132;
@%p47 bra $L__BB3_114;
shl.b64 %rd440, %rd158, 4;
add.s64 %rd159, %rd440, %rd9;
or.b64 %rd441, %rd159, %rd7;
and.b64 %rd442, %rd441, -4294967296;
setp.eq.s64 %p48, %rd442, 0;
@%p48 bra $L__BB3_102;
div.u64 %rd597, %rd159, %rd7;
bra.uni $L__BB3_103;
$L__BB3_102:
cvt.u32.u64 %r180, %rd7;
cvt.u32.u64 %r181, %rd159;
div.u32 %r182, %r181, %r180;
cvt.u64.u32 %rd597, %r182;
$L__BB3_103:
or.b64 %rd443, %rd597, %rd8;
and.b64 %rd444, %rd443, -4294967296;
setp.eq.s64 %p49, %rd444, 0;
@%p49 bra $L__BB3_105;
div.u64 %rd598, %rd597, %rd8;
bra.uni $L__BB3_106;
$L__BB3_105:
cvt.u32.u64 %r183, %rd8;
cvt.u32.u64 %r184, %rd597;
div.u32 %r185, %r184, %r183;
cvt.u64.u32 %rd598, %r185;
$L__BB3_106:
mov.u32 %r241, %nctaid.x;
mul.wide.u32 %rd553, %r241, %r152;
mul.lo.s64 %rd445, %rd597, %rd7;
sub.s64 %rd446, %rd159, %rd445;
mul.lo.s64 %rd447, %rd598, %rd8;
sub.s64 %rd448, %rd597, %rd447;
mul.lo.s64 %rd449, %rd598, %rd3;
add.s64 %rd450, %rd449, %rd1;
mul.lo.s64 %rd451, %rd448, %rd2;
add.s64 %rd452, %rd450, %rd446;
add.s64 %rd453, %rd452, %rd451;
ld.v4.u32 {%r289, %r288, %r287, %r286}, [%rd453];
mul.lo.s64 %rd454, %rd598, %rd6;
add.s64 %rd455, %rd454, %rd4;
mul.lo.s64 %rd456, %rd448, %rd5;
add.s64 %rd457, %rd455, %rd446;
add.s64 %rd602, %rd457, %rd456;
add.s64 %rd170, %rd158, %rd553;
setp.ge.u64 %p50, %rd170, %rd132;
@%p50 bra $L__BB3_114;
shl.b64 %rd459, %rd170, 4;
add.s64 %rd171, %rd459, %rd9;
or.b64 %rd460, %rd171, %rd7;
and.b64 %rd461, %rd460, -4294967296;
setp.eq.s64 %p51, %rd461, 0;
@%p51 bra $L__BB3_109;
div.u64 %rd599, %rd171, %rd7;
bra.uni $L__BB3_110;
$L__BB3_109:
cvt.u32.u64 %r192, %rd7;
cvt.u32.u64 %r193, %rd171;
div.u32 %r194, %r193, %r192;
cvt.u64.u32 %rd599, %r194;
$L__BB3_110:
or.b64 %rd462, %rd599, %rd8;
and.b64 %rd463, %rd462, -4294967296;
setp.eq.s64 %p52, %rd463, 0;
@%p52 bra $L__BB3_112;
div.u64 %rd600, %rd599, %rd8;
bra.uni $L__BB3_113;
$L__BB3_112:
cvt.u32.u64 %r195, %rd8;
cvt.u32.u64 %r196, %rd599;
div.u32 %r197, %r196, %r195;
cvt.u64.u32 %rd600, %r197;
$L__BB3_113:
mul.lo.s64 %rd464, %rd599, %rd7;
sub.s64 %rd465, %rd171, %rd464;
mul.lo.s64 %rd466, %rd600, %rd8;
sub.s64 %rd467, %rd599, %rd466;
mul.lo.s64 %rd468, %rd600, %rd3;
add.s64 %rd469, %rd468, %rd1;
mul.lo.s64 %rd470, %rd467, %rd2;
add.s64 %rd471, %rd469, %rd465;
add.s64 %rd472, %rd471, %rd470;
ld.v4.u32 {%r285, %r284, %r283, %r282}, [%rd472];
mul.lo.s64 %rd473, %rd600, %rd6;
add.s64 %rd474, %rd473, %rd4;
mul.lo.s64 %rd475, %rd467, %rd5;
add.s64 %rd476, %rd474, %rd465;
add.s64 %rd601, %rd476, %rd475;
$L__BB3_114:
@%p41 bra $L__BB3_116;
st.v4.u32 [%rd604], {%r297, %r296, %r295, %r294};
$L__BB3_116:
mov.u32 %r202, %nctaid.x;
mul.wide.u32 %rd477, %r202, %r152;
add.s64 %rd186, %rd477, %rd592;
setp.ge.u64 %p54, %rd186, %rd132;
@%p54 bra $L__BB3_118;
st.v4.u32 [%rd603], {%r293, %r292, %r291, %r290};
$L__BB3_118:
add.s64 %rd187, %rd186, %rd477;
setp.ge.u64 %p55, %rd187, %rd132;
@%p55 bra $L__BB3_120;
st.v4.u32 [%rd602], {%r289, %r288, %r287, %r286};
$L__BB3_120:
add.s64 %rd188, %rd187, %rd477;
setp.ge.u64 %p56, %rd188, %rd132;
@%p56 bra $L__BB3_122;
st.v4.u32 [%rd601], {%r285, %r284, %r283, %r282};
$L__BB3_122:
add.s64 %rd592, %rd188, %rd477;
setp.lt.u64 %p57, %rd592, %rd132;
@%p57 bra $L__BB3_85;
bra.uni $L__BB3_163;
$L__BB3_43:
mov.u32 %r115, %nctaid.x;
mov.u32 %r116, %ntid.x;
mul.wide.u32 %rd71, %r115, %r116;
mov.u32 %r117, %ctaid.x;
mul.wide.u32 %rd324, %r117, %r116;
mov.u32 %r118, %tid.x;
cvt.u64.u32 %rd325, %r118;
add.s64 %rd575, %rd324, %rd325;
shr.u64 %rd73, %rd10, 3;
setp.ge.u64 %p22, %rd575, %rd73;
@%p22 bra $L__BB3_163;
$L__BB3_45:
.pragma "nounroll";
setp.ge.u64 %p23, %rd575, %rd73;
@%p23 bra $L__BB3_74;
shl.b64 %rd327, %rd575, 3;
add.s64 %rd79, %rd327, %rd9;
or.b64 %rd328, %rd79, %rd7;
and.b64 %rd329, %rd328, -4294967296;
setp.eq.s64 %p24, %rd329, 0;
@%p24 bra $L__BB3_48;
div.u64 %rd576, %rd79, %rd7;
bra.uni $L__BB3_49;
$L__BB3_48:
cvt.u32.u64 %r120, %rd7;
cvt.u32.u64 %r121, %rd79;
div.u32 %r122, %r121, %r120;
cvt.u64.u32 %rd576, %r122;
$L__BB3_49:
or.b64 %rd330, %rd576, %rd8;
and.b64 %rd331, %rd330, -4294967296;
setp.eq.s64 %p25, %rd331, 0;
@%p25 bra $L__BB3_51;
div.u64 %rd577, %rd576, %rd8;
bra.uni $L__BB3_52;
$L__BB3_51:
cvt.u32.u64 %r123, %rd8;
cvt.u32.u64 %r124, %rd576;
div.u32 %r125, %r124, %r123;
cvt.u64.u32 %rd577, %r125;
$L__BB3_52:
mul.lo.s64 %rd332, %rd576, %rd7;
sub.s64 %rd333, %rd79, %rd332;
mul.lo.s64 %rd334, %rd577, %rd8;
sub.s64 %rd335, %rd576, %rd334;
mul.lo.s64 %rd336, %rd577, %rd3;
add.s64 %rd337, %rd336, %rd1;
mul.lo.s64 %rd338, %rd335, %rd2;
add.s64 %rd339, %rd337, %rd333;
add.s64 %rd340, %rd339, %rd338;
ld.v2.u32 {%r265, %r264}, [%rd340];
mul.lo.s64 %rd341, %rd577, %rd6;
add.s64 %rd342, %rd341, %rd4;
mul.lo.s64 %rd343, %rd335, %rd5;
add.s64 %rd344, %rd342, %rd333;
add.s64 %rd587, %rd344, %rd343;
add.s64 %rd88, %rd71, %rd575;
setp.ge.u64 %p26, %rd88, %rd73;
@%p26 bra $L__BB3_74;
shl.b64 %rd345, %rd88, 3;
add.s64 %rd89, %rd345, %rd9;
or.b64 %rd346, %rd89, %rd7;
and.b64 %rd347, %rd346, -4294967296;
setp.eq.s64 %p27, %rd347, 0;
@%p27 bra $L__BB3_55;
div.u64 %rd578, %rd89, %rd7;
bra.uni $L__BB3_56;
$L__BB3_55:
cvt.u32.u64 %r128, %rd7;
cvt.u32.u64 %r129, %rd89;
div.u32 %r130, %r129, %r128;
cvt.u64.u32 %rd578, %r130;
$L__BB3_56:
or.b64 %rd348, %rd578, %rd8;
and.b64 %rd349, %rd348, -4294967296;
setp.eq.s64 %p28, %rd349, 0;
@%p28 bra $L__BB3_58;
div.u64 %rd579, %rd578, %rd8;
bra.uni $L__BB3_59;
$L__BB3_58:
cvt.u32.u64 %r131, %rd8;
cvt.u32.u64 %r132, %rd578;
div.u32 %r133, %r132, %r131;
cvt.u64.u32 %rd579, %r133;
$L__BB3_59:
mul.lo.s64 %rd350, %rd578, %rd7;
sub.s64 %rd351, %rd89, %rd350;
mul.lo.s64 %rd352, %rd579, %rd8;
sub.s64 %rd353, %rd578, %rd352;
mul.lo.s64 %rd354, %rd579, %rd3;
add.s64 %rd355, %rd354, %rd1;
mul.lo.s64 %rd356, %rd353, %rd2;
add.s64 %rd357, %rd355, %rd351;
add.s64 %rd358, %rd357, %rd356;
ld.v2.u32 {%r263, %r262}, [%rd358];
mul.lo.s64 %rd359, %rd579, %rd6;
add.s64 %rd360, %rd359, %rd4;
mul.lo.s64 %rd361, %rd353, %rd5;
add.s64 %rd362, %rd360, %rd351;
add.s64 %rd586, %rd362, %rd361;
add.s64 %rd99, %rd88, %rd71;
setp.ge.u64 %p29, %rd99, %rd73;
@%p29 bra $L__BB3_74;
shl.b64 %rd363, %rd99, 3;
add.s64 %rd100, %rd363, %rd9;
or.b64 %rd364, %rd100, %rd7;
and.b64 %rd365, %rd364, -4294967296;
setp.eq.s64 %p30, %rd365, 0;
@%p30 bra $L__BB3_62;
div.u64 %rd580, %rd100, %rd7;
bra.uni $L__BB3_63;
$L__BB3_62:
cvt.u32.u64 %r136, %rd7;
cvt.u32.u64 %r137, %rd100;
div.u32 %r138, %r137, %r136;
cvt.u64.u32 %rd580, %r138;
$L__BB3_63:
or.b64 %rd366, %rd580, %rd8;
and.b64 %rd367, %rd366, -4294967296;
setp.eq.s64 %p31, %rd367, 0;
@%p31 bra $L__BB3_65;
div.u64 %rd581, %rd580, %rd8;
bra.uni $L__BB3_66;
$L__BB3_65:
cvt.u32.u64 %r139, %rd8;
cvt.u32.u64 %r140, %rd580;
div.u32 %r141, %r140, %r139;
cvt.u64.u32 %rd581, %r141;
$L__BB3_66:
mul.lo.s64 %rd368, %rd580, %rd7;
sub.s64 %rd369, %rd100, %rd368;
mul.lo.s64 %rd370, %rd581, %rd8;
sub.s64 %rd371, %rd580, %rd370;
mul.lo.s64 %rd372, %rd581, %rd3;
add.s64 %rd373, %rd372, %rd1;
mul.lo.s64 %rd374, %rd371, %rd2;
add.s64 %rd375, %rd373, %rd369;
add.s64 %rd376, %rd375, %rd374;
ld.v2.u32 {%r261, %r260}, [%rd376];
mul.lo.s64 %rd377, %rd581, %rd6;
add.s64 %rd378, %rd377, %rd4;
mul.lo.s64 %rd379, %rd371, %rd5;
add.s64 %rd380, %rd378, %rd369;
add.s64 %rd585, %rd380, %rd379;
add.s64 %rd111, %rd99, %rd71;
setp.ge.u64 %p32, %rd111, %rd73;
@%p32 bra $L__BB3_74;
shl.b64 %rd381, %rd111, 3;
add.s64 %rd112, %rd381, %rd9;
or.b64 %rd382, %rd112, %rd7;
and.b64 %rd383, %rd382, -4294967296;
setp.eq.s64 %p33, %rd383, 0;
@%p33 bra $L__BB3_69;
div.u64 %rd582, %rd112, %rd7;
bra.uni $L__BB3_70;
$L__BB3_69:
cvt.u32.u64 %r144, %rd7;
cvt.u32.u64 %r145, %rd112;
div.u32 %r146, %r145, %r144;
cvt.u64.u32 %rd582, %r146;
$L__BB3_70:
or.b64 %rd384, %rd582, %rd8;
and.b64 %rd385, %rd384, -4294967296;
setp.eq.s64 %p34, %rd385, 0;
@%p34 bra $L__BB3_72;
div.u64 %rd583, %rd582, %rd8;
bra.uni $L__BB3_73;
$L__BB3_72:
cvt.u32.u64 %r147, %rd8;
cvt.u32.u64 %r148, %rd582;
div.u32 %r149, %r148, %r147;
cvt.u64.u32 %rd583, %r149;
$L__BB3_73:
mul.lo.s64 %rd386, %rd582, %rd7;
sub.s64 %rd387, %rd112, %rd386;
mul.lo.s64 %rd388, %rd583, %rd8;
sub.s64 %rd389, %rd582, %rd388;
mul.lo.s64 %rd390, %rd583, %rd3;
add.s64 %rd391, %rd390, %rd1;
mul.lo.s64 %rd392, %rd389, %rd2;
add.s64 %rd393, %rd391, %rd387;
add.s64 %rd394, %rd393, %rd392;
ld.v2.u32 {%r259, %r258}, [%rd394];
mul.lo.s64 %rd395, %rd583, %rd6;
add.s64 %rd396, %rd395, %rd4;
mul.lo.s64 %rd397, %rd389, %rd5;
add.s64 %rd398, %rd396, %rd387;
add.s64 %rd584, %rd398, %rd397;
$L__BB3_74:
@%p23 bra $L__BB3_76;
st.v2.u32 [%rd587], {%r265, %r264};
$L__BB3_76:
add.s64 %rd127, %rd71, %rd575;
setp.ge.u64 %p36, %rd127, %rd73;
@%p36 bra $L__BB3_78;
st.v2.u32 [%rd586], {%r263, %r262};
$L__BB3_78:
add.s64 %rd128, %rd127, %rd71;
setp.ge.u64 %p37, %rd128, %rd73;
@%p37 bra $L__BB3_80;
st.v2.u32 [%rd585], {%r261, %r260};
$L__BB3_80:
add.s64 %rd129, %rd128, %rd71;
setp.ge.u64 %p38, %rd129, %rd73;
@%p38 bra $L__BB3_82;
st.v2.u32 [%rd584], {%r259, %r258};
$L__BB3_82:
add.s64 %rd575, %rd129, %rd71;
setp.lt.u64 %p39, %rd575, %rd73;
@%p39 bra $L__BB3_45;
bra.uni $L__BB3_163;
$L__BB3_123:
mov.u32 %r210, %nctaid.x;
mov.u32 %r211, %ntid.x;
mul.wide.u32 %rd190, %r210, %r211;
mov.u32 %r212, %ctaid.x;
mul.wide.u32 %rd481, %r212, %r211;
mov.u32 %r213, %tid.x;
cvt.u64.u32 %rd482, %r213;
add.s64 %rd609, %rd481, %rd482;
setp.ge.u64 %p58, %rd609, %rd10;
@%p58 bra $L__BB3_163;
cvt.u32.u64 %r214, %rd7;
cvt.u32.u64 %r217, %rd8;
$L__BB3_125:
.pragma "nounroll";
setp.ge.u64 %p59, %rd609, %rd10;
@%p59 bra $L__BB3_154;
add.s64 %rd197, %rd609, %rd9;
or.b64 %rd484, %rd197, %rd7;
and.b64 %rd485, %rd484, -4294967296;
setp.eq.s64 %p60, %rd485, 0;
@%p60 bra $L__BB3_128;
div.u64 %rd610, %rd197, %rd7;
bra.uni $L__BB3_129;
$L__BB3_128:
cvt.u32.u64 %r215, %rd197;
div.u32 %r216, %r215, %r214;
cvt.u64.u32 %rd610, %r216;
$L__BB3_129:
or.b64 %rd486, %rd610, %rd8;
and.b64 %rd487, %rd486, -4294967296;
setp.eq.s64 %p61, %rd487, 0;
@%p61 bra $L__BB3_131;
div.u64 %rd611, %rd610, %rd8;
bra.uni $L__BB3_132;
$L__BB3_131:
cvt.u32.u64 %r218, %rd610;
div.u32 %r219, %r218, %r217;
cvt.u64.u32 %rd611, %r219;
$L__BB3_132:
mul.lo.s64 %rd488, %rd610, %rd7;
sub.s64 %rd489, %rd197, %rd488;
mul.lo.s64 %rd490, %rd611, %rd8;
sub.s64 %rd491, %rd610, %rd490;
mul.lo.s64 %rd492, %rd611, %rd3;
add.s64 %rd493, %rd492, %rd1;
mul.lo.s64 %rd494, %rd491, %rd2;
add.s64 %rd495, %rd493, %rd489;
add.s64 %rd496, %rd495, %rd494;
ld.u8 %rs21, [%rd496];
mul.lo.s64 %rd497, %rd611, %rd6;
add.s64 %rd498, %rd497, %rd4;
mul.lo.s64 %rd499, %rd491, %rd5;
add.s64 %rd500, %rd498, %rd489;
add.s64 %rd621, %rd500, %rd499;
add.s64 %rd206, %rd190, %rd609;
setp.ge.u64 %p62, %rd206, %rd10;
@%p62 bra $L__BB3_154;
add.s64 %rd207, %rd206, %rd9;
or.b64 %rd501, %rd207, %rd7;
and.b64 %rd502, %rd501, -4294967296;
setp.eq.s64 %p63, %rd502, 0;
@%p63 bra $L__BB3_135;
div.u64 %rd612, %rd207, %rd7;
bra.uni $L__BB3_136;
$L__BB3_135:
cvt.u32.u64 %r221, %rd207;
div.u32 %r222, %r221, %r214;
cvt.u64.u32 %rd612, %r222;
$L__BB3_136:
or.b64 %rd503, %rd612, %rd8;
and.b64 %rd504, %rd503, -4294967296;
setp.eq.s64 %p64, %rd504, 0;
@%p64 bra $L__BB3_138;
div.u64 %rd613, %rd612, %rd8;
bra.uni $L__BB3_139;
$L__BB3_138:
cvt.u32.u64 %r224, %rd612;
div.u32 %r225, %r224, %r217;
cvt.u64.u32 %rd613, %r225;
$L__BB3_139:
mul.lo.s64 %rd505, %rd612, %rd7;
sub.s64 %rd506, %rd207, %rd505;
mul.lo.s64 %rd507, %rd613, %rd8;
sub.s64 %rd508, %rd612, %rd507;
mul.lo.s64 %rd509, %rd613, %rd3;
add.s64 %rd510, %rd509, %rd1;
mul.lo.s64 %rd511, %rd508, %rd2;
add.s64 %rd512, %rd510, %rd506;
add.s64 %rd513, %rd512, %rd511;
ld.u8 %rs20, [%rd513];
mul.lo.s64 %rd514, %rd613, %rd6;
add.s64 %rd515, %rd514, %rd4;
mul.lo.s64 %rd516, %rd508, %rd5;
add.s64 %rd517, %rd515, %rd506;
add.s64 %rd620, %rd517, %rd516;
add.s64 %rd217, %rd206, %rd190;
setp.ge.u64 %p65, %rd217, %rd10;
@%p65 bra $L__BB3_154;
add.s64 %rd218, %rd217, %rd9;
or.b64 %rd518, %rd218, %rd7;
and.b64 %rd519, %rd518, -4294967296;
setp.eq.s64 %p66, %rd519, 0;
@%p66 bra $L__BB3_142;
div.u64 %rd614, %rd218, %rd7;
bra.uni $L__BB3_143;
$L__BB3_142:
cvt.u32.u64 %r227, %rd218;
div.u32 %r228, %r227, %r214;
cvt.u64.u32 %rd614, %r228;
$L__BB3_143:
or.b64 %rd520, %rd614, %rd8;
and.b64 %rd521, %rd520, -4294967296;
setp.eq.s64 %p67, %rd521, 0;
@%p67 bra $L__BB3_145;
div.u64 %rd615, %rd614, %rd8;
bra.uni $L__BB3_146;
$L__BB3_145:
cvt.u32.u64 %r230, %rd614;
div.u32 %r231, %r230, %r217;
cvt.u64.u32 %rd615, %r231;
$L__BB3_146:
mul.lo.s64 %rd522, %rd614, %rd7;
sub.s64 %rd523, %rd218, %rd522;
mul.lo.s64 %rd524, %rd615, %rd8;
sub.s64 %rd525, %rd614, %rd524;
mul.lo.s64 %rd526, %rd615, %rd3;
add.s64 %rd527, %rd526, %rd1;
mul.lo.s64 %rd528, %rd525, %rd2;
add.s64 %rd529, %rd527, %rd523;
add.s64 %rd530, %rd529, %rd528;
ld.u8 %rs19, [%rd530];
mul.lo.s64 %rd531, %rd615, %rd6;
add.s64 %rd532, %rd531, %rd4;
mul.lo.s64 %rd533, %rd525, %rd5;
add.s64 %rd534, %rd532, %rd523;
add.s64 %rd619, %rd534, %rd533;
add.s64 %rd229, %rd217, %rd190;
setp.ge.u64 %p68, %rd229, %rd10;
@%p68 bra $L__BB3_154;
add.s64 %rd230, %rd229, %rd9;
or.b64 %rd535, %rd230, %rd7;
and.b64 %rd536, %rd535, -4294967296;
setp.eq.s64 %p69, %rd536, 0;
@%p69 bra $L__BB3_149;
div.u64 %rd616, %rd230, %rd7;
bra.uni $L__BB3_150;
$L__BB3_149:
cvt.u32.u64 %r233, %rd230;
div.u32 %r234, %r233, %r214;
cvt.u64.u32 %rd616, %r234;
$L__BB3_150:
or.b64 %rd537, %rd616, %rd8;
and.b64 %rd538, %rd537, -4294967296;
setp.eq.s64 %p70, %rd538, 0;
@%p70 bra $L__BB3_152;
div.u64 %rd617, %rd616, %rd8;
bra.uni $L__BB3_153;
$L__BB3_152:
cvt.u32.u64 %r236, %rd616;
div.u32 %r237, %r236, %r217;
cvt.u64.u32 %rd617, %r237;
$L__BB3_153:
mul.lo.s64 %rd539, %rd616, %rd7;
sub.s64 %rd540, %rd230, %rd539;
mul.lo.s64 %rd541, %rd617, %rd8;
sub.s64 %rd542, %rd616, %rd541;
mul.lo.s64 %rd543, %rd617, %rd3;
add.s64 %rd544, %rd543, %rd1;
mul.lo.s64 %rd545, %rd542, %rd2;
add.s64 %rd546, %rd544, %rd540;
add.s64 %rd547, %rd546, %rd545;
ld.u8 %rs18, [%rd547];
mul.lo.s64 %rd548, %rd617, %rd6;
add.s64 %rd549, %rd548, %rd4;
mul.lo.s64 %rd550, %rd542, %rd5;
add.s64 %rd551, %rd549, %rd540;
add.s64 %rd618, %rd551, %rd550;
$L__BB3_154:
@%p59 bra $L__BB3_156;
st.u8 [%rd621], %rs21;
$L__BB3_156:
add.s64 %rd245, %rd190, %rd609;
setp.ge.u64 %p72, %rd245, %rd10;
@%p72 bra $L__BB3_158;
st.u8 [%rd620], %rs20;
$L__BB3_158:
add.s64 %rd246, %rd245, %rd190;
setp.ge.u64 %p73, %rd246, %rd10;
@%p73 bra $L__BB3_160;
st.u8 [%rd619], %rs19;
$L__BB3_160:
add.s64 %rd247, %rd246, %rd190;
setp.ge.u64 %p74, %rd247, %rd10;
@%p74 bra $L__BB3_162;
st.u8 [%rd618], %rs18;
$L__BB3_162:
add.s64 %rd609, %rd247, %rd190;
setp.lt.u64 %p75, %rd609, %rd10;
@%p75 bra $L__BB3_125;
$L__BB3_163:
ret;
}
)ptx";
// clang-format on
#pragma GCC diagnostic pop

}  // namespace ferry::detail
