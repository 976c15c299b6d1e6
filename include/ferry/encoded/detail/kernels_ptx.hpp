// Generated from kernels.cu by cmake/embed-kernels. Do not edit.
#pragma once

namespace ferry::detail {

// The standard promises only literals of 64 KiB, and every supported compiler takes longer ones.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
// clang-format off
inline constexpr const char* encoded_ptx = R"ptx(
.version 8.0
.target sm_70
.address_size 64
.func _ZN5ferry6detail20copy_by_thread_blockEPKvPvj
(
.param .b64 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_0,
.param .b64 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_1,
.param .b32 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_2
)
;
.func (.param .align 8 .b8 func_retval0[16]) _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl
(
.param .b32 _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_0,
.param .b64 _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_1
)
;
.visible .entry ferry_encode_blocks(
.param .align 8 .b8 ferry_encode_blocks_param_0[72]
)
.maxntid 128, 1, 1
{
.reg .pred %p<381>;
.reg .b16 %rs<132>;
.reg .b32 %r<1798>;
.reg .b64 %rd<509>;
.shared .align 16 .b8 _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own[16416];
mov.u64 %rd146, 1;
ld.param.v2.u32 {%r336, %r337}, [ferry_encode_blocks_param_0+64];
ld.param.u64 %rd145, [ferry_encode_blocks_param_0+56];
ld.param.u64 %rd144, [ferry_encode_blocks_param_0+48];
ld.param.u64 %rd142, [ferry_encode_blocks_param_0+32];
ld.param.u64 %rd139, [ferry_encode_blocks_param_0+8];
ld.param.u64 %rd138, [ferry_encode_blocks_param_0];
mov.u32 %r1, %tid.x;
mov.u32 %r2, %ntid.x;
mov.u32 %r338, %ctaid.x;
cvt.u64.u32 %rd453, %r338;
add.s64 %rd147, %rd139, -1;
shr.u64 %rd148, %rd147, 13;
shr.u64 %rd149, %rd138, 13;
sub.s64 %rd150, %rd146, %rd149;
add.s64 %rd3, %rd150, %rd148;
setp.le.u64 %p1, %rd3, %rd453;
@%p1 bra $L__BB0_238;
mov.u32 %r339, %nctaid.x;
cvt.u64.u32 %rd7, %r339;
mov.u32 %r340, 128;
div.u32 %r341, %r340, %r2;
mul.lo.s32 %r6, %r1, %r341;
mov.u32 %r342, 4095;
sub.s32 %r7, %r342, %r6;
mov.u32 %r343, 2047;
sub.s32 %r8, %r343, %r6;
add.s32 %r9, %r6, %r341;
$L__BB0_2:
.pragma "nounroll";
ld.param.u64 %rd443, [ferry_encode_blocks_param_0+16];
ld.param.u64 %rd442, [ferry_encode_blocks_param_0];
ld.param.u64 %rd441, [ferry_encode_blocks_param_0+24];
shl.b64 %rd151, %rd453, 13;
add.s64 %rd152, %rd151, %rd442;
and.b64 %rd153, %rd152, -8192;
sub.s64 %rd154, %rd443, %rd153;
min.u64 %rd12, %rd154, 8192;
cvt.u32.u64 %r10, %rd12;
sub.s64 %rd155, %rd153, %rd442;
add.s64 %rd156, %rd441, %rd155;
mov.u32 %r344, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r344;
cvta.shared.u64 %rd157, %tmp; }
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd156;
.param .b64 param1;
st.param.b64 [param1+0], %rd157;
.param .b32 param2;
st.param.b32 [param2+0], %r10;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
setp.ne.s64 %p2, %rd145, 0;
@%p2 bra $L__BB0_4;
ld.param.u64 %rd444, [ferry_encode_blocks_param_0+40];
shl.b64 %rd158, %rd453, 3;
add.s64 %rd159, %rd444, %rd158;
add.s64 %rd161, %rd157, 16384;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd159;
.param .b64 param1;
st.param.b64 [param1+0], %rd161;
.param .b32 param2;
st.param.b32 [param2+0], 16;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
$L__BB0_4:
bar.sync 0;
add.s32 %r1672, %r1, %r10;
setp.gt.u32 %p3, %r1672, 8191;
@%p3 bra $L__BB0_7;
sub.s32 %r12, %r10, %r337;
$L__BB0_6:
add.s32 %r1669, %r337, -1;
and.b32 %r346, %r1672, %r1669;
add.s32 %r347, %r12, %r346;
add.s32 %r349, %r344, %r347;
ld.shared.u8 %rs33, [%r349];
add.s32 %r350, %r344, %r1672;
st.shared.u8 [%r350], %rs33;
add.s32 %r1672, %r1672, %r2;
setp.lt.u32 %p4, %r1672, 8192;
@%p4 bra $L__BB0_6;
$L__BB0_7:
setp.eq.s64 %p5, %rd145, 0;
ld.shared.v2.u64 {%rd162, %rd163}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+16384];
sub.s64 %rd166, %rd163, %rd162;
cvt.u32.u64 %r351, %rd166;
selp.b32 %r15, %r351, 0, %p5;
shr.u32 %r16, %r15, 3;
setp.ge.u32 %p6, %r1, %r16;
@%p6 bra $L__BB0_10;
mov.u32 %r1673, %r1;
$L__BB0_9:
shl.b32 %r352, %r1673, 3;
add.s32 %r354, %r344, %r352;
mov.u64 %rd167, 0;
st.shared.u64 [%r354+8192], %rd167;
add.s32 %r1673, %r1673, %r2;
setp.lt.u32 %p7, %r1673, %r16;
@%p7 bra $L__BB0_9;
$L__BB0_10:
bar.sync 0;
setp.eq.s32 %p8, %r15, 16;
setp.ge.u32 %p9, %r15, %r10;
or.pred %p10, %p8, %p9;
@%p10 bra $L__BB0_236;
bra.uni $L__BB0_11;
$L__BB0_236:
ld.shared.u64 %rd437, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+16384];
sub.s64 %rd438, %rd437, %rd144;
add.s64 %rd439, %rd142, %rd438;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd157;
.param .b64 param1;
st.param.b64 [param1+0], %rd439;
.param .b32 param2;
st.param.b32 [param2+0], %r15;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bra.uni $L__BB0_237;
$L__BB0_11:
setp.ne.s32 %p11, %r336, 0;
cvt.u64.u32 %rd13, %r16;
mov.u64 %rd459, 0;
mov.u64 %rd456, %rd459;
@%p11 bra $L__BB0_26;
setp.gt.u32 %p12, %r1, 8191;
mov.u16 %rs125, 0;
mov.u16 %rs126, %rs125;
@%p12 bra $L__BB0_15;
mov.u16 %rs126, 0;
ld.shared.u8 %rs1, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
mov.u32 %r1674, %r1;
mov.u16 %rs125, %rs126;
$L__BB0_14:
add.s32 %r356, %r344, %r1674;
ld.shared.u8 %rs38, [%r356];
sub.s16 %rs39, %rs38, %rs1;
cvt.s16.s8 %rs40, %rs39;
cvt.s16.s8 %rs41, %rs125;
min.s16 %rs125, %rs40, %rs41;
cvt.s16.s8 %rs42, %rs126;
max.s16 %rs126, %rs40, %rs42;
add.s32 %r1674, %r1674, %r2;
setp.lt.u32 %p13, %r1674, 8192;
@%p13 bra $L__BB0_14;
$L__BB0_15:
cvt.s64.s16 %rd169, %rs125;
mov.u32 %r1675, 1;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 1;
.param .b64 param1;
st.param.b64 [param1+0], %rd169;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd170, [retval0+0];
ld.param.b64 %rd14, [retval0+8];
}
cvt.s64.s16 %rd171, %rs126;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd171;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd172, [retval0+0];
ld.param.b64 %rd173, [retval0+8];
}
sub.s64 %rd15, %rd173, %rd14;
$L__BB0_16:
cvt.u64.u32 %rd16, %r1675;
shr.u64 %rd174, %rd15, %r1675;
setp.ne.s64 %p14, %rd174, 0;
setp.lt.u32 %p15, %r1675, 64;
and.pred %p16, %p15, %p14;
add.s32 %r1675, %r1675, 1;
@%p16 bra $L__BB0_16;
cvt.u32.u64 %r358, %rd16;
shl.b32 %r23, %r358, 7;
or.b32 %r359, %r23, 2;
setp.gt.u32 %p17, %r359, %r16;
@%p17 bra $L__BB0_25;
setp.ne.s32 %p18, %r1, 0;
cvt.u16.u64 %rs43, %rd14;
ld.shared.u8 %rs44, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
add.s16 %rs8, %rs44, %rs43;
@%p18 bra $L__BB0_20;
cvt.u64.u16 %rd175, %rs8;
and.b64 %rd176, %rd175, 255;
st.shared.v2.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], {%rd176, %rd16};
$L__BB0_20:
setp.ge.u32 %p19, %r1, %r23;
@%p19 bra $L__BB0_25;
mov.u32 %r1676, %r1;
$L__BB0_22:
shl.b32 %r360, %r1676, 6;
div.u32 %r1678, %r360, %r358;
add.s32 %r363, %r344, %r1678;
ld.shared.u8 %rs45, [%r363];
sub.s16 %rs46, %rs45, %rs8;
cvt.u64.u16 %rd177, %rs46;
and.b64 %rd178, %rd177, 255;
mul.lo.s32 %r364, %r1678, %r358;
sub.s32 %r365, %r360, %r364;
shr.u64 %rd455, %rd178, %r365;
add.s32 %r366, %r364, %r358;
sub.s32 %r1677, %r366, %r360;
setp.gt.u32 %p20, %r1677, 63;
@%p20 bra $L__BB0_24;
$L__BB0_23:
add.s32 %r1678, %r1678, 1;
add.s32 %r368, %r344, %r1678;
ld.shared.u8 %rs47, [%r368];
sub.s16 %rs48, %rs47, %rs8;
cvt.u64.u16 %rd179, %rs48;
and.b64 %rd180, %rd179, 255;
shl.b64 %rd181, %rd180, %r1677;
or.b64 %rd455, %rd181, %rd455;
add.s32 %r1677, %r1677, %r358;
setp.lt.u32 %p21, %r1677, 64;
@%p21 bra $L__BB0_23;
$L__BB0_24:
shl.b32 %r370, %r1676, 3;
add.s32 %r372, %r344, %r370;
st.shared.u64 [%r372+8208], %rd455;
add.s32 %r1676, %r1676, %r2;
setp.lt.u32 %p22, %r1676, %r23;
@%p22 bra $L__BB0_22;
$L__BB0_25:
add.s32 %r373, %r23, 2;
cvt.u64.u32 %rd456, %r373;
$L__BB0_26:
setp.ne.s32 %p23, %r336, 1;
@%p23 bra $L__BB0_41;
setp.gt.u32 %p24, %r1, 4095;
mov.u16 %rs129, 0;
mov.u16 %rs130, %rs129;
@%p24 bra $L__BB0_30;
mov.u16 %rs130, 0;
ld.shared.u16 %rs9, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
mov.u32 %r1679, %r1;
mov.u16 %rs129, %rs130;
$L__BB0_29:
shl.b32 %r374, %r1679, 1;
add.s32 %r376, %r344, %r374;
ld.shared.u16 %rs53, [%r376];
sub.s16 %rs54, %rs53, %rs9;
min.s16 %rs129, %rs54, %rs129;
max.s16 %rs130, %rs54, %rs130;
add.s32 %r1679, %r1679, %r2;
setp.lt.u32 %p25, %r1679, 4096;
@%p25 bra $L__BB0_29;
$L__BB0_30:
cvt.s64.s16 %rd183, %rs129;
mov.u32 %r1680, 1;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 1;
.param .b64 param1;
st.param.b64 [param1+0], %rd183;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd184, [retval0+0];
ld.param.b64 %rd23, [retval0+8];
}
cvt.s64.s16 %rd185, %rs130;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd185;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd186, [retval0+0];
ld.param.b64 %rd187, [retval0+8];
}
sub.s64 %rd24, %rd187, %rd23;
$L__BB0_31:
cvt.u64.u32 %rd25, %r1680;
shr.u64 %rd188, %rd24, %r1680;
setp.ne.s64 %p26, %rd188, 0;
setp.lt.u32 %p27, %r1680, 64;
and.pred %p28, %p27, %p26;
add.s32 %r1680, %r1680, 1;
@%p28 bra $L__BB0_31;
cvt.u32.u64 %r378, %rd25;
shl.b32 %r36, %r378, 6;
or.b32 %r379, %r36, 2;
setp.gt.u32 %p29, %r379, %r16;
@%p29 bra $L__BB0_40;
setp.ne.s32 %p30, %r1, 0;
cvt.u16.u64 %rs55, %rd23;
ld.shared.u16 %rs56, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
add.s16 %rs16, %rs56, %rs55;
@%p30 bra $L__BB0_35;
cvt.u64.u16 %rd189, %rs16;
st.shared.v2.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], {%rd189, %rd25};
$L__BB0_35:
setp.ge.u32 %p31, %r1, %r36;
@%p31 bra $L__BB0_40;
mov.u32 %r1681, %r1;
$L__BB0_37:
shl.b32 %r380, %r1681, 6;
div.u32 %r1683, %r380, %r378;
shl.b32 %r382, %r1683, 1;
add.s32 %r384, %r344, %r382;
ld.shared.u16 %rs57, [%r384];
sub.s16 %rs58, %rs57, %rs16;
cvt.u64.u16 %rd190, %rs58;
mul.lo.s32 %r385, %r1683, %r378;
sub.s32 %r386, %r380, %r385;
shr.u64 %rd458, %rd190, %r386;
add.s32 %r387, %r385, %r378;
sub.s32 %r1682, %r387, %r380;
setp.gt.u32 %p32, %r1682, 63;
@%p32 bra $L__BB0_39;
$L__BB0_38:
add.s32 %r42, %r1683, 1;
shl.b32 %r388, %r1683, 1;
add.s32 %r390, %r344, %r388;
ld.shared.u16 %rs59, [%r390+2];
sub.s16 %rs60, %rs59, %rs16;
cvt.u64.u16 %rd191, %rs60;
shl.b64 %rd192, %rd191, %r1682;
or.b64 %rd458, %rd192, %rd458;
add.s32 %r1682, %r1682, %r378;
setp.lt.u32 %p33, %r1682, 64;
mov.u32 %r1683, %r42;
@%p33 bra $L__BB0_38;
$L__BB0_39:
shl.b32 %r392, %r1681, 3;
add.s32 %r394, %r344, %r392;
st.shared.u64 [%r394+8208], %rd458;
add.s32 %r1681, %r1681, %r2;
setp.lt.u32 %p34, %r1681, %r36;
@%p34 bra $L__BB0_37;
$L__BB0_40:
add.s32 %r395, %r36, 2;
cvt.u64.u32 %rd459, %r395;
$L__BB0_41:
add.s64 %rd32, %rd459, %rd456;
setp.ne.s32 %p35, %r336, 2;
mov.u64 %rd469, 0;
mov.u64 %rd462, %rd469;
@%p35 bra $L__BB0_56;
setp.gt.u32 %p36, %r1, 2047;
mov.u32 %r1687, 0;
mov.u32 %r1688, %r1687;
@%p36 bra $L__BB0_45;
mov.u32 %r1688, 0;
ld.shared.u32 %r45, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
mov.u32 %r1684, %r1;
mov.u32 %r1687, %r1688;
$L__BB0_44:
shl.b32 %r400, %r1684, 2;
add.s32 %r402, %r344, %r400;
ld.shared.u32 %r403, [%r402];
sub.s32 %r404, %r403, %r45;
min.s32 %r1687, %r404, %r1687;
max.s32 %r1688, %r404, %r1688;
add.s32 %r1684, %r1684, %r2;
setp.lt.u32 %p37, %r1684, 2048;
@%p37 bra $L__BB0_44;
$L__BB0_45:
cvt.s64.s32 %rd194, %r1687;
mov.u32 %r1689, 1;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 1;
.param .b64 param1;
st.param.b64 [param1+0], %rd194;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd195, [retval0+0];
ld.param.b64 %rd33, [retval0+8];
}
cvt.s64.s32 %rd196, %r1688;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd196;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd197, [retval0+0];
ld.param.b64 %rd198, [retval0+8];
}
sub.s64 %rd34, %rd198, %rd33;
$L__BB0_46:
cvt.u64.u32 %rd35, %r1689;
shr.u64 %rd199, %rd34, %r1689;
setp.ne.s64 %p38, %rd199, 0;
setp.lt.u32 %p39, %r1689, 64;
and.pred %p40, %p39, %p38;
add.s32 %r1689, %r1689, 1;
@%p40 bra $L__BB0_46;
cvt.u32.u64 %r406, %rd35;
shl.b32 %r56, %r406, 5;
or.b32 %r407, %r56, 2;
setp.gt.u32 %p41, %r407, %r16;
@%p41 bra $L__BB0_55;
setp.ne.s32 %p42, %r1, 0;
cvt.u32.u64 %r408, %rd33;
ld.shared.u32 %r409, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
add.s32 %r57, %r409, %r408;
@%p42 bra $L__BB0_50;
cvt.u64.u32 %rd200, %r57;
st.shared.v2.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], {%rd200, %rd35};
$L__BB0_50:
setp.ge.u32 %p43, %r1, %r56;
@%p43 bra $L__BB0_55;
mov.u32 %r1690, %r1;
$L__BB0_52:
shl.b32 %r410, %r1690, 6;
div.u32 %r1692, %r410, %r406;
shl.b32 %r412, %r1692, 2;
add.s32 %r414, %r344, %r412;
ld.shared.u32 %r415, [%r414];
sub.s32 %r416, %r415, %r57;
cvt.u64.u32 %rd201, %r416;
mul.lo.s32 %r417, %r1692, %r406;
sub.s32 %r418, %r410, %r417;
shr.u64 %rd461, %rd201, %r418;
add.s32 %r419, %r417, %r406;
sub.s32 %r1691, %r419, %r410;
setp.gt.u32 %p44, %r1691, 63;
@%p44 bra $L__BB0_54;
$L__BB0_53:
add.s32 %r63, %r1692, 1;
shl.b32 %r420, %r1692, 2;
add.s32 %r422, %r344, %r420;
ld.shared.u32 %r423, [%r422+4];
sub.s32 %r424, %r423, %r57;
cvt.u64.u32 %rd202, %r424;
shl.b64 %rd203, %rd202, %r1691;
or.b64 %rd461, %rd203, %rd461;
add.s32 %r1691, %r1691, %r406;
setp.lt.u32 %p45, %r1691, 64;
mov.u32 %r1692, %r63;
@%p45 bra $L__BB0_53;
$L__BB0_54:
shl.b32 %r426, %r1690, 3;
add.s32 %r428, %r344, %r426;
st.shared.u64 [%r428+8208], %rd461;
add.s32 %r1690, %r1690, %r2;
setp.lt.u32 %p46, %r1690, %r56;
@%p46 bra $L__BB0_52;
$L__BB0_55:
add.s32 %r429, %r56, 2;
cvt.u64.u32 %rd462, %r429;
$L__BB0_56:
add.s64 %rd42, %rd32, %rd462;
setp.ne.s32 %p47, %r336, 3;
@%p47 bra $L__BB0_71;
setp.gt.u32 %p48, %r1, 1023;
mov.u64 %rd465, 0;
mov.u64 %rd466, %rd465;
@%p48 bra $L__BB0_60;
mov.u64 %rd466, 0;
ld.shared.u64 %rd43, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
mov.u32 %r1693, %r1;
mov.u64 %rd465, %rd466;
$L__BB0_59:
shl.b32 %r430, %r1693, 3;
add.s32 %r432, %r344, %r430;
ld.shared.u64 %rd209, [%r432];
sub.s64 %rd210, %rd209, %rd43;
min.s64 %rd465, %rd210, %rd465;
max.s64 %rd466, %rd210, %rd466;
add.s32 %r1693, %r1693, %r2;
setp.lt.u32 %p49, %r1693, 1024;
@%p49 bra $L__BB0_59;
$L__BB0_60:
mov.u32 %r1694, 1;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 1;
.param .b64 param1;
st.param.b64 [param1+0], %rd465;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd211, [retval0+0];
ld.param.b64 %rd50, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd466;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd212, [retval0+0];
ld.param.b64 %rd213, [retval0+8];
}
sub.s64 %rd51, %rd213, %rd50;
$L__BB0_61:
cvt.u64.u32 %rd52, %r1694;
shr.u64 %rd214, %rd51, %r1694;
setp.ne.s64 %p50, %rd214, 0;
setp.lt.u32 %p51, %r1694, 64;
and.pred %p52, %p51, %p50;
add.s32 %r1694, %r1694, 1;
@%p52 bra $L__BB0_61;
cvt.u32.u64 %r434, %rd52;
shl.b32 %r70, %r434, 4;
or.b32 %r435, %r70, 2;
setp.gt.u32 %p53, %r435, %r16;
@%p53 bra $L__BB0_70;
setp.ne.s32 %p54, %r1, 0;
ld.shared.u64 %rd215, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own];
add.s64 %rd53, %rd215, %rd50;
@%p54 bra $L__BB0_65;
st.shared.v2.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], {%rd53, %rd52};
$L__BB0_65:
setp.ge.u32 %p55, %r1, %r70;
@%p55 bra $L__BB0_70;
mov.u32 %r1695, %r1;
$L__BB0_67:
shl.b32 %r436, %r1695, 6;
div.u32 %r1697, %r436, %r434;
shl.b32 %r438, %r1697, 3;
add.s32 %r440, %r344, %r438;
ld.shared.u64 %rd216, [%r440];
sub.s64 %rd217, %rd216, %rd53;
mul.lo.s32 %r441, %r1697, %r434;
sub.s32 %r442, %r436, %r441;
shr.u64 %rd468, %rd217, %r442;
add.s32 %r443, %r441, %r434;
sub.s32 %r1696, %r443, %r436;
setp.gt.u32 %p56, %r1696, 63;
@%p56 bra $L__BB0_69;
$L__BB0_68:
add.s32 %r76, %r1697, 1;
shl.b32 %r444, %r1697, 3;
add.s32 %r446, %r344, %r444;
ld.shared.u64 %rd218, [%r446+8];
sub.s64 %rd219, %rd218, %rd53;
shl.b64 %rd220, %rd219, %r1696;
or.b64 %rd468, %rd220, %rd468;
add.s32 %r1696, %r1696, %r434;
setp.lt.u32 %p57, %r1696, 64;
mov.u32 %r1697, %r76;
@%p57 bra $L__BB0_68;
$L__BB0_69:
shl.b32 %r448, %r1695, 3;
add.s32 %r450, %r344, %r448;
st.shared.u64 [%r450+8208], %rd468;
add.s32 %r1695, %r1695, %r2;
setp.lt.u32 %p58, %r1695, %r70;
@%p58 bra $L__BB0_67;
$L__BB0_70:
add.s32 %r451, %r70, 2;
cvt.u64.u32 %rd469, %r451;
$L__BB0_71:
add.s64 %rd60, %rd42, %rd469;
setp.ne.s32 %p59, %r336, 4;
mov.u64 %rd495, 0;
mov.u64 %rd482, %rd495;
@%p59 bra $L__BB0_123;
setp.gt.u32 %p60, %r1, 255;
mov.u64 %rd471, 0;
@%p60 bra $L__BB0_75;
mov.u64 %rd471, 0;
mov.u32 %r1698, %r1;
$L__BB0_74:
mul.lo.s32 %r452, %r1698, 34;
and.b32 %r453, %r452, 8190;
add.s32 %r455, %r344, %r453;
ld.shared.u16 %rs61, [%r455];
shr.u16 %rs62, %rs61, 7;
and.b16 %rs63, %rs62, 255;
setp.ne.s16 %p61, %rs63, 0;
cvt.u64.u16 %rd224, %rs63;
selp.u64 %rd225, -1, 0, %p61;
bfi.b64 %rd226, %rd225, %rd224, 32, 1;
add.s64 %rd471, %rd226, %rd471;
add.s32 %r1698, %r1698, %r2;
setp.lt.u32 %p62, %r1698, 256;
@%p62 bra $L__BB0_74;
$L__BB0_75:
mov.u32 %r1699, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd471;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd227, [retval0+0];
ld.param.b64 %rd64, [retval0+8];
}
setp.eq.s64 %p63, %rd64, 0;
@%p63 bra $L__BB0_77;
cvt.u32.u64 %r457, %rd64;
shr.u64 %rd228, %rd64, 32;
cvt.u32.u64 %r458, %rd228;
div.u32 %r1699, %r457, %r458;
$L__BB0_77:
add.s32 %r459, %r1699, -7;
setp.gt.u32 %p64, %r1699, 7;
selp.b32 %r83, %r459, 0, %p64;
mov.u64 %rd476, 0;
mov.u64 %rd477, %rd476;
mov.u64 %rd478, %rd476;
mov.u64 %rd479, %rd476;
@%p60 bra $L__BB0_80;
mov.u64 %rd476, 0;
mov.u32 %r1700, %r1;
$L__BB0_79:
mul.lo.s32 %r460, %r1700, 34;
and.b32 %r461, %r460, 8190;
add.s32 %r463, %r344, %r461;
ld.shared.u16 %r464, [%r463];
shr.u32 %r465, %r464, 7;
and.b32 %r466, %r465, 255;
sub.s32 %r467, %r466, %r83;
shr.u32 %r468, %r467, 2;
shl.b32 %r469, %r467, 4;
and.b32 %r470, %r469, 48;
setp.eq.s32 %p66, %r468, 0;
selp.u64 %rd237, 1, 0, %p66;
shl.b64 %rd238, %rd237, %r470;
add.s64 %rd479, %rd479, %rd238;
setp.eq.s32 %p67, %r468, 1;
selp.u64 %rd239, 1, 0, %p67;
shl.b64 %rd240, %rd239, %r470;
add.s64 %rd478, %rd478, %rd240;
setp.eq.s32 %p68, %r468, 2;
selp.u64 %rd241, 1, 0, %p68;
shl.b64 %rd242, %rd241, %r470;
add.s64 %rd477, %rd477, %rd242;
setp.eq.s32 %p69, %r468, 3;
selp.u64 %rd243, 1, 0, %p69;
shl.b64 %rd244, %rd243, %r470;
add.s64 %rd476, %rd476, %rd244;
add.s32 %r1700, %r1700, %r2;
setp.lt.u32 %p70, %r1700, 256;
@%p70 bra $L__BB0_79;
$L__BB0_80:
mov.u32 %r1709, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd479;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd245, [retval0+0];
ld.param.b64 %rd246, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd478;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd247, [retval0+0];
ld.param.b64 %rd248, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd477;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd249, [retval0+0];
ld.param.b64 %rd250, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd476;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd251, [retval0+0];
ld.param.b64 %rd252, [retval0+8];
}
cvt.u32.u64 %r472, %rd246;
and.b32 %r473, %r472, 65535;
shr.u64 %rd253, %rd246, 16;
cvt.u32.u64 %r474, %rd253;
and.b32 %r475, %r474, 65535;
add.s32 %r476, %r475, %r473;
shr.u64 %rd254, %rd246, 32;
cvt.u32.u64 %r477, %rd254;
and.b32 %r478, %r477, 65535;
add.s32 %r479, %r478, %r476;
shr.u64 %rd255, %rd246, 48;
cvt.u32.u64 %r480, %rd255;
add.s32 %r481, %r479, %r480;
cvt.u32.u64 %r482, %rd248;
and.b32 %r483, %r482, 65535;
add.s32 %r484, %r483, %r481;
shr.u64 %rd256, %rd248, 16;
cvt.u32.u64 %r485, %rd256;
and.b32 %r486, %r485, 65535;
add.s32 %r487, %r486, %r484;
shr.u64 %rd257, %rd248, 32;
cvt.u32.u64 %r488, %rd257;
and.b32 %r489, %r488, 65535;
add.s32 %r490, %r489, %r487;
shr.u64 %rd258, %rd248, 48;
cvt.u32.u64 %r491, %rd258;
add.s32 %r492, %r490, %r491;
cvt.u32.u64 %r493, %rd250;
and.b32 %r494, %r493, 65535;
add.s32 %r495, %r494, %r492;
shr.u64 %rd259, %rd250, 16;
cvt.u32.u64 %r496, %rd259;
and.b32 %r497, %r496, 65535;
add.s32 %r498, %r497, %r495;
shr.u64 %rd260, %rd250, 32;
cvt.u32.u64 %r499, %rd260;
and.b32 %r500, %r499, 65535;
add.s32 %r501, %r500, %r498;
shr.u64 %rd261, %rd250, 48;
cvt.u32.u64 %r502, %rd261;
add.s32 %r503, %r501, %r502;
cvt.u32.u64 %r504, %rd252;
and.b32 %r505, %r504, 65535;
add.s32 %r506, %r505, %r503;
shr.u64 %rd262, %rd252, 16;
cvt.u32.u64 %r507, %rd262;
and.b32 %r508, %r507, 65535;
add.s32 %r509, %r508, %r506;
shr.u64 %rd263, %rd252, 32;
cvt.u32.u64 %r510, %rd263;
and.b32 %r511, %r510, 65535;
add.s32 %r512, %r511, %r509;
shr.u64 %rd264, %rd252, 48;
cvt.u32.u64 %r513, %rd264;
add.s32 %r514, %r512, %r513;
shl.b32 %r515, %r472, 3;
and.b32 %r516, %r515, 524280;
mov.u32 %r517, 2304;
sub.s32 %r518, %r517, %r516;
shl.b32 %r519, %r474, 3;
and.b32 %r520, %r519, 524280;
sub.s32 %r521, %r517, %r520;
setp.lt.u32 %p71, %r521, %r518;
add.s32 %r522, %r83, 1;
selp.b32 %r523, %r522, %r83, %p71;
min.u32 %r524, %r521, %r518;
shl.b32 %r525, %r477, 3;
and.b32 %r526, %r525, 524280;
sub.s32 %r527, %r517, %r526;
setp.lt.u32 %p72, %r527, %r524;
add.s32 %r528, %r83, 2;
selp.b32 %r529, %r528, %r523, %p72;
min.u32 %r530, %r527, %r524;
shl.b32 %r531, %r480, 3;
sub.s32 %r532, %r517, %r531;
setp.lt.u32 %p73, %r532, %r530;
add.s32 %r533, %r83, 3;
selp.b32 %r534, %r533, %r529, %p73;
min.u32 %r535, %r532, %r530;
shl.b32 %r536, %r482, 3;
and.b32 %r537, %r536, 524280;
sub.s32 %r538, %r517, %r537;
setp.lt.u32 %p74, %r538, %r535;
add.s32 %r539, %r83, 4;
selp.b32 %r540, %r539, %r534, %p74;
min.u32 %r541, %r538, %r535;
shl.b32 %r542, %r485, 3;
and.b32 %r543, %r542, 524280;
sub.s32 %r544, %r517, %r543;
setp.lt.u32 %p75, %r544, %r541;
add.s32 %r545, %r83, 5;
selp.b32 %r546, %r545, %r540, %p75;
min.u32 %r547, %r544, %r541;
shl.b32 %r548, %r488, 3;
and.b32 %r549, %r548, 524280;
sub.s32 %r550, %r517, %r549;
setp.lt.u32 %p76, %r550, %r547;
add.s32 %r551, %r83, 6;
selp.b32 %r552, %r551, %r546, %p76;
min.u32 %r553, %r550, %r547;
shl.b32 %r554, %r491, 3;
sub.s32 %r555, %r517, %r554;
setp.lt.u32 %p77, %r555, %r553;
add.s32 %r556, %r83, 7;
selp.b32 %r557, %r556, %r552, %p77;
min.u32 %r558, %r555, %r553;
shl.b32 %r559, %r493, 3;
and.b32 %r560, %r559, 524280;
sub.s32 %r561, %r517, %r560;
setp.lt.u32 %p78, %r561, %r558;
add.s32 %r562, %r83, 8;
selp.b32 %r563, %r562, %r557, %p78;
min.u32 %r564, %r561, %r558;
shl.b32 %r565, %r496, 3;
and.b32 %r566, %r565, 524280;
sub.s32 %r567, %r517, %r566;
setp.lt.u32 %p79, %r567, %r564;
add.s32 %r568, %r83, 9;
selp.b32 %r569, %r568, %r563, %p79;
min.u32 %r570, %r567, %r564;
shl.b32 %r571, %r499, 3;
and.b32 %r572, %r571, 524280;
sub.s32 %r573, %r517, %r572;
setp.lt.u32 %p80, %r573, %r570;
add.s32 %r574, %r83, 10;
selp.b32 %r575, %r574, %r569, %p80;
min.u32 %r576, %r573, %r570;
shl.b32 %r577, %r502, 3;
sub.s32 %r578, %r517, %r577;
setp.lt.u32 %p81, %r578, %r576;
add.s32 %r579, %r83, 11;
selp.b32 %r580, %r579, %r575, %p81;
min.u32 %r581, %r578, %r576;
shl.b32 %r582, %r504, 3;
and.b32 %r583, %r582, 524280;
sub.s32 %r584, %r517, %r583;
setp.lt.u32 %p82, %r584, %r581;
add.s32 %r585, %r83, 12;
selp.b32 %r586, %r585, %r580, %p82;
min.u32 %r587, %r584, %r581;
shl.b32 %r588, %r507, 3;
and.b32 %r589, %r588, 524280;
sub.s32 %r590, %r517, %r589;
setp.lt.u32 %p83, %r590, %r587;
add.s32 %r591, %r83, 13;
selp.b32 %r592, %r591, %r586, %p83;
min.u32 %r593, %r590, %r587;
shl.b32 %r594, %r510, 3;
and.b32 %r595, %r594, 524280;
sub.s32 %r596, %r517, %r595;
setp.lt.u32 %p84, %r596, %r593;
add.s32 %r597, %r83, 14;
selp.b32 %r598, %r597, %r592, %p84;
min.u32 %r599, %r596, %r593;
shl.b32 %r600, %r513, 3;
sub.s32 %r601, %r517, %r600;
setp.lt.u32 %p85, %r601, %r599;
add.s32 %r602, %r83, 15;
selp.b32 %r603, %r602, %r598, %p85;
min.u32 %r604, %r601, %r599;
shl.b32 %r605, %r479, 3;
mov.u32 %r606, 2560;
sub.s32 %r607, %r606, %r605;
setp.lt.u32 %p86, %r607, %r604;
selp.b32 %r608, %r83, %r603, %p86;
min.u32 %r609, %r607, %r604;
sub.s32 %r610, %r473, %r481;
shl.b32 %r611, %r610, 3;
add.s32 %r612, %r611, 2560;
setp.lt.u32 %p87, %r612, %r609;
or.pred %p88, %p87, %p86;
selp.b32 %r613, 2, 1, %p88;
selp.b32 %r614, %r522, %r608, %p87;
min.u32 %r615, %r612, %r609;
sub.s32 %r616, %r476, %r484;
shl.b32 %r617, %r616, 3;
add.s32 %r618, %r617, 2560;
setp.lt.u32 %p89, %r618, %r615;
selp.b32 %r619, %r528, %r614, %p89;
min.u32 %r620, %r618, %r615;
sub.s32 %r621, %r479, %r487;
shl.b32 %r622, %r621, 3;
add.s32 %r623, %r622, 2560;
setp.lt.u32 %p90, %r623, %r620;
or.pred %p91, %p90, %p89;
selp.b32 %r624, 2, %r613, %p91;
selp.b32 %r625, %r533, %r619, %p90;
min.u32 %r626, %r623, %r620;
sub.s32 %r627, %r481, %r490;
shl.b32 %r628, %r627, 3;
add.s32 %r629, %r628, 2560;
setp.lt.u32 %p92, %r629, %r626;
selp.b32 %r630, %r539, %r625, %p92;
min.u32 %r631, %r629, %r626;
sub.s32 %r632, %r484, %r492;
shl.b32 %r633, %r632, 3;
add.s32 %r634, %r633, 2560;
setp.lt.u32 %p93, %r634, %r631;
or.pred %p94, %p93, %p92;
selp.b32 %r635, 2, %r624, %p94;
selp.b32 %r636, %r545, %r630, %p93;
min.u32 %r637, %r634, %r631;
sub.s32 %r638, %r487, %r495;
shl.b32 %r639, %r638, 3;
add.s32 %r640, %r639, 2560;
setp.lt.u32 %p95, %r640, %r637;
selp.b32 %r641, %r551, %r636, %p95;
min.u32 %r642, %r640, %r637;
sub.s32 %r643, %r490, %r498;
shl.b32 %r644, %r643, 3;
add.s32 %r645, %r644, 2560;
setp.lt.u32 %p96, %r645, %r642;
or.pred %p97, %p96, %p95;
selp.b32 %r646, 2, %r635, %p97;
selp.b32 %r647, %r556, %r641, %p96;
min.u32 %r648, %r645, %r642;
sub.s32 %r649, %r492, %r501;
shl.b32 %r650, %r649, 3;
add.s32 %r651, %r650, 2560;
setp.lt.u32 %p98, %r651, %r648;
selp.b32 %r652, %r562, %r647, %p98;
min.u32 %r653, %r651, %r648;
sub.s32 %r654, %r495, %r503;
shl.b32 %r655, %r654, 3;
add.s32 %r656, %r655, 2560;
setp.lt.u32 %p99, %r656, %r653;
or.pred %p100, %p99, %p98;
selp.b32 %r657, 2, %r646, %p100;
selp.b32 %r658, %r568, %r652, %p99;
min.u32 %r659, %r656, %r653;
sub.s32 %r660, %r498, %r506;
shl.b32 %r661, %r660, 3;
add.s32 %r662, %r661, 2560;
setp.lt.u32 %p101, %r662, %r659;
selp.b32 %r663, %r574, %r658, %p101;
min.u32 %r664, %r662, %r659;
sub.s32 %r665, %r501, %r509;
shl.b32 %r666, %r665, 3;
add.s32 %r667, %r666, 2560;
setp.lt.u32 %p102, %r667, %r664;
or.pred %p103, %p102, %p101;
selp.b32 %r668, 2, %r657, %p103;
selp.b32 %r669, %r579, %r663, %p102;
min.u32 %r670, %r667, %r664;
sub.s32 %r671, %r503, %r512;
shl.b32 %r672, %r671, 3;
add.s32 %r673, %r672, 2560;
setp.lt.u32 %p104, %r673, %r670;
selp.b32 %r674, %r585, %r669, %p104;
min.u32 %r675, %r673, %r670;
sub.s32 %r676, %r506, %r514;
shl.b32 %r677, %r676, 3;
add.s32 %r678, %r677, 2560;
setp.lt.u32 %p105, %r678, %r675;
or.pred %p106, %p105, %p104;
selp.b32 %r679, 2, %r668, %p106;
selp.b32 %r680, %r591, %r674, %p105;
min.u32 %r681, %r678, %r675;
shl.b32 %r682, %r490, 3;
mov.u32 %r683, 2816;
sub.s32 %r684, %r683, %r682;
setp.lt.u32 %p107, %r684, %r681;
selp.b32 %r685, %r83, %r680, %p107;
min.u32 %r686, %r684, %r681;
sub.s32 %r687, %r473, %r492;
shl.b32 %r688, %r687, 3;
add.s32 %r689, %r688, 2816;
setp.lt.u32 %p108, %r689, %r686;
or.pred %p109, %p108, %p107;
selp.b32 %r690, 3, %r679, %p109;
selp.b32 %r691, %r522, %r685, %p108;
min.u32 %r692, %r689, %r686;
sub.s32 %r693, %r476, %r495;
shl.b32 %r694, %r693, 3;
add.s32 %r695, %r694, 2816;
setp.lt.u32 %p110, %r695, %r692;
selp.b32 %r696, %r528, %r691, %p110;
min.u32 %r697, %r695, %r692;
sub.s32 %r698, %r479, %r498;
shl.b32 %r699, %r698, 3;
add.s32 %r700, %r699, 2816;
setp.lt.u32 %p111, %r700, %r697;
or.pred %p112, %p111, %p110;
selp.b32 %r701, 3, %r690, %p112;
selp.b32 %r702, %r533, %r696, %p111;
min.u32 %r703, %r700, %r697;
sub.s32 %r704, %r481, %r501;
shl.b32 %r705, %r704, 3;
add.s32 %r706, %r705, 2816;
setp.lt.u32 %p113, %r706, %r703;
selp.b32 %r707, %r539, %r702, %p113;
min.u32 %r708, %r706, %r703;
sub.s32 %r709, %r484, %r503;
shl.b32 %r710, %r709, 3;
add.s32 %r711, %r710, 2816;
setp.lt.u32 %p114, %r711, %r708;
or.pred %p115, %p114, %p113;
selp.b32 %r712, 3, %r701, %p115;
selp.b32 %r713, %r545, %r707, %p114;
min.u32 %r714, %r711, %r708;
sub.s32 %r715, %r487, %r506;
shl.b32 %r716, %r715, 3;
add.s32 %r717, %r716, 2816;
setp.lt.u32 %p116, %r717, %r714;
selp.b32 %r718, %r551, %r713, %p116;
min.u32 %r719, %r717, %r714;
sub.s32 %r720, %r490, %r509;
shl.b32 %r721, %r720, 3;
add.s32 %r722, %r721, 2816;
setp.lt.u32 %p117, %r722, %r719;
or.pred %p118, %p117, %p116;
selp.b32 %r723, 3, %r712, %p118;
selp.b32 %r724, %r556, %r718, %p117;
min.u32 %r725, %r722, %r719;
sub.s32 %r726, %r492, %r512;
shl.b32 %r727, %r726, 3;
add.s32 %r728, %r727, 2816;
setp.lt.u32 %p119, %r728, %r725;
selp.b32 %r729, %r562, %r724, %p119;
min.u32 %r730, %r728, %r725;
sub.s32 %r731, %r495, %r514;
shl.b32 %r732, %r731, 3;
add.s32 %r733, %r732, 2816;
setp.lt.u32 %p120, %r733, %r730;
or.pred %p121, %p120, %p119;
selp.b32 %r734, 3, %r723, %p121;
selp.b32 %r735, %r568, %r729, %p120;
min.u32 %r736, %r733, %r730;
shl.b32 %r737, %r512, 3;
mov.u32 %r738, 3072;
sub.s32 %r739, %r738, %r737;
setp.lt.u32 %p122, %r739, %r736;
selp.b32 %r740, %r83, %r735, %p122;
min.u32 %r741, %r739, %r736;
sub.s32 %r742, %r473, %r514;
shl.b32 %r743, %r742, 3;
add.s32 %r744, %r743, 3072;
setp.lt.u32 %p123, %r744, %r741;
or.pred %p124, %p123, %p122;
selp.b32 %r87, 4, %r734, %p124;
selp.b32 %r86, %r522, %r740, %p123;
setp.ge.u32 %p125, %r6, %r9;
@%p125 bra $L__BB0_90;
mov.u32 %r747, -1;
shl.b32 %r748, %r747, %r87;
not.b32 %r88, %r748;
mov.u32 %r1701, 0;
mov.u32 %r1702, %r6;
mov.u32 %r1709, %r1701;
$L__BB0_82:
setp.gt.u32 %p126, %r1702, 4095;
@%p126 bra $L__BB0_89;
sub.s32 %r92, %r7, %r1701;
shr.u32 %r750, %r92, 7;
add.s32 %r751, %r750, 1;
and.b32 %r93, %r751, 3;
setp.eq.s32 %p127, %r93, 0;
mov.u32 %r1704, %r1702;
@%p127 bra $L__BB0_87;
shl.b32 %r752, %r1702, 1;
add.s32 %r94, %r344, %r752;
ld.shared.u16 %r754, [%r94];
shr.u32 %r755, %r754, 7;
and.b32 %r756, %r755, 255;
sub.s32 %r757, %r756, %r86;
setp.ge.u32 %p128, %r757, %r88;
selp.u32 %r758, 1, 0, %p128;
add.s32 %r1709, %r1709, %r758;
add.s32 %r1704, %r1702, 128;
setp.eq.s32 %p129, %r93, 1;
@%p129 bra $L__BB0_87;
ld.shared.u16 %r759, [%r94+256];
shr.u32 %r760, %r759, 7;
and.b32 %r761, %r760, 255;
sub.s32 %r762, %r761, %r86;
setp.ge.u32 %p130, %r762, %r88;
selp.u32 %r763, 1, 0, %p130;
add.s32 %r1709, %r1709, %r763;
add.s32 %r1704, %r1702, 256;
setp.eq.s32 %p131, %r93, 2;
@%p131 bra $L__BB0_87;
ld.shared.u16 %r764, [%r94+512];
shr.u32 %r765, %r764, 7;
and.b32 %r766, %r765, 255;
sub.s32 %r767, %r766, %r86;
setp.ge.u32 %p132, %r767, %r88;
selp.u32 %r768, 1, 0, %p132;
add.s32 %r1709, %r1709, %r768;
add.s32 %r1704, %r1702, 384;
$L__BB0_87:
setp.lt.u32 %p133, %r92, 384;
@%p133 bra $L__BB0_89;
$L__BB0_88:
shl.b32 %r769, %r1704, 1;
add.s32 %r771, %r344, %r769;
ld.shared.u16 %r772, [%r771];
shr.u32 %r773, %r772, 7;
and.b32 %r774, %r773, 255;
sub.s32 %r775, %r774, %r86;
setp.ge.u32 %p134, %r775, %r88;
selp.u32 %r776, 1, 0, %p134;
add.s32 %r777, %r1709, %r776;
ld.shared.u16 %r778, [%r771+256];
shr.u32 %r779, %r778, 7;
and.b32 %r780, %r779, 255;
sub.s32 %r781, %r780, %r86;
setp.ge.u32 %p135, %r781, %r88;
selp.u32 %r782, 1, 0, %p135;
add.s32 %r783, %r777, %r782;
ld.shared.u16 %r784, [%r771+512];
shr.u32 %r785, %r784, 7;
and.b32 %r786, %r785, 255;
sub.s32 %r787, %r786, %r86;
setp.ge.u32 %p136, %r787, %r88;
selp.u32 %r788, 1, 0, %p136;
add.s32 %r789, %r783, %r788;
ld.shared.u16 %r790, [%r771+768];
shr.u32 %r791, %r790, 7;
and.b32 %r792, %r791, 255;
sub.s32 %r793, %r792, %r86;
setp.ge.u32 %p137, %r793, %r88;
selp.u32 %r794, 1, 0, %p137;
add.s32 %r1709, %r789, %r794;
add.s32 %r1704, %r1704, 512;
setp.lt.u32 %p138, %r1704, 4096;
@%p138 bra $L__BB0_88;
$L__BB0_89:
add.s32 %r1702, %r1702, 1;
setp.lt.u32 %p139, %r1702, %r9;
add.s32 %r1701, %r1701, 1;
@%p139 bra $L__BB0_82;
$L__BB0_90:
shl.b32 %r112, %r87, 6;
add.s32 %r795, %r112, 513;
cvt.u64.u32 %rd265, %r795;
cvt.u64.u32 %rd77, %r1709;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd77;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd266, [retval0+0];
ld.param.b64 %rd267, [retval0+8];
}
add.s64 %rd268, %rd267, 7;
shr.u64 %rd269, %rd268, 3;
add.s64 %rd482, %rd269, %rd265;
setp.gt.u64 %p140, %rd482, %rd13;
@%p140 bra $L__BB0_123;
setp.ne.s32 %p141, %r1, 0;
@%p141 bra $L__BB0_93;
shl.b32 %r796, %r86, 8;
or.b32 %r797, %r796, %r87;
cvt.u64.u32 %rd270, %r797;
st.shared.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], %rd270;
$L__BB0_93:
add.s32 %r113, %r112, 512;
add.s32 %r114, %r87, 8;
setp.ge.u32 %p142, %r1, %r113;
@%p142 bra $L__BB0_98;
mov.u32 %r798, -1;
shl.b32 %r799, %r798, %r87;
not.b32 %r115, %r799;
mov.u32 %r1711, %r1;
$L__BB0_95:
shl.b32 %r800, %r1711, 6;
div.u32 %r1713, %r800, %r114;
shl.b32 %r801, %r1713, 1;
add.s32 %r803, %r344, %r801;
ld.shared.u16 %rs64, [%r803];
shr.u16 %rs65, %rs64, 7;
and.b16 %rs66, %rs65, 255;
cvt.u32.u16 %r804, %rs66;
sub.s32 %r805, %r804, %r86;
min.u32 %r806, %r805, %r115;
shr.u16 %rs67, %rs64, 15;
cvt.u64.u16 %rd271, %rs67;
mul.wide.u32 %rd272, %r806, 2;
or.b64 %rd273, %rd272, %rd271;
shl.b64 %rd274, %rd273, 7;
and.b16 %rs68, %rs64, 127;
cvt.u64.u16 %rd275, %rs68;
or.b64 %rd276, %rd274, %rd275;
mul.lo.s32 %r807, %r1713, %r114;
sub.s32 %r808, %r800, %r807;
shr.u64 %rd481, %rd276, %r808;
add.s32 %r809, %r807, %r114;
sub.s32 %r1712, %r809, %r800;
setp.gt.u32 %p143, %r1712, 63;
@%p143 bra $L__BB0_97;
$L__BB0_96:
add.s32 %r121, %r1713, 1;
shl.b32 %r810, %r1713, 1;
add.s32 %r812, %r344, %r810;
ld.shared.u16 %rs69, [%r812+2];
shr.u16 %rs70, %rs69, 7;
and.b16 %rs71, %rs70, 255;
cvt.u32.u16 %r813, %rs71;
sub.s32 %r814, %r813, %r86;
min.u32 %r815, %r814, %r115;
shr.u16 %rs72, %rs69, 15;
cvt.u64.u16 %rd277, %rs72;
mul.wide.u32 %rd278, %r815, 2;
or.b64 %rd279, %rd278, %rd277;
shl.b64 %rd280, %rd279, 7;
and.b16 %rs73, %rs69, 127;
cvt.u64.u16 %rd281, %rs73;
or.b64 %rd282, %rd280, %rd281;
shl.b64 %rd283, %rd282, %r1712;
or.b64 %rd481, %rd283, %rd481;
add.s32 %r1712, %r1712, %r114;
setp.lt.u32 %p144, %r1712, 64;
mov.u32 %r1713, %r121;
@%p144 bra $L__BB0_96;
$L__BB0_97:
shl.b32 %r816, %r1711, 3;
add.s32 %r818, %r344, %r816;
st.shared.u64 [%r818+8200], %rd481;
add.s32 %r1711, %r1711, %r2;
setp.lt.u32 %p145, %r1711, %r113;
@%p145 bra $L__BB0_95;
$L__BB0_98:
setp.ge.u32 %p377, %r6, %r9;
shl.b32 %r819, %r112, 3;
add.s32 %r821, %r344, %r819;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd77;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd284, [retval0+0];
ld.param.b64 %rd285, [retval0+8];
}
cvt.u32.u64 %r822, %rd284;
add.s32 %r823, %r821, %r822;
add.s32 %r1726, %r823, 12296;
@%p377 bra $L__BB0_123;
mov.u32 %r825, -1;
shl.b32 %r826, %r825, %r87;
not.b32 %r125, %r826;
mov.u32 %r1714, 0;
mov.u32 %r1715, %r6;
$L__BB0_100:
setp.gt.u32 %p147, %r1715, 4095;
@%p147 bra $L__BB0_122;
sub.s32 %r129, %r7, %r1714;
shr.u32 %r828, %r129, 7;
add.s32 %r829, %r828, 1;
and.b32 %r130, %r829, 3;
setp.eq.s32 %p148, %r130, 0;
mov.u32 %r1720, %r1715;
@%p148 bra $L__BB0_111;
shl.b32 %r830, %r1715, 1;
add.s32 %r131, %r344, %r830;
ld.shared.u16 %rs74, [%r131];
shr.u16 %rs17, %rs74, 7;
and.b16 %rs75, %rs17, 255;
cvt.u32.u16 %r832, %rs75;
sub.s32 %r833, %r832, %r86;
setp.lt.u32 %p149, %r833, %r125;
@%p149 bra $L__BB0_104;
add.s32 %r132, %r1726, 1;
st.shared.u8 [%r1726], %rs17;
mov.u32 %r1726, %r132;
$L__BB0_104:
add.s32 %r1720, %r1715, 128;
setp.eq.s32 %p150, %r130, 1;
@%p150 bra $L__BB0_111;
ld.shared.u16 %rs76, [%r131+256];
shr.u16 %rs18, %rs76, 7;
and.b16 %rs77, %rs18, 255;
cvt.u32.u16 %r834, %rs77;
sub.s32 %r835, %r834, %r86;
setp.lt.u32 %p151, %r835, %r125;
@%p151 bra $L__BB0_107;
add.s32 %r135, %r1726, 1;
st.shared.u8 [%r1726], %rs18;
mov.u32 %r1726, %r135;
$L__BB0_107:
add.s32 %r1720, %r1715, 256;
setp.eq.s32 %p152, %r130, 2;
@%p152 bra $L__BB0_111;
ld.shared.u16 %rs78, [%r131+512];
shr.u16 %rs19, %rs78, 7;
and.b16 %rs79, %rs19, 255;
cvt.u32.u16 %r836, %rs79;
sub.s32 %r837, %r836, %r86;
setp.lt.u32 %p153, %r837, %r125;
@%p153 bra $L__BB0_110;
add.s32 %r138, %r1726, 1;
st.shared.u8 [%r1726], %rs19;
mov.u32 %r1726, %r138;
$L__BB0_110:
add.s32 %r1720, %r1715, 384;
$L__BB0_111:
setp.lt.u32 %p154, %r129, 384;
@%p154 bra $L__BB0_122;
shl.b32 %r838, %r1720, 1;
add.s32 %r1725, %r344, %r838;
$L__BB0_113:
ld.shared.u16 %rs80, [%r1725];
shr.u16 %rs20, %rs80, 7;
and.b16 %rs81, %rs20, 255;
cvt.u32.u16 %r840, %rs81;
sub.s32 %r841, %r840, %r86;
setp.lt.u32 %p155, %r841, %r125;
@%p155 bra $L__BB0_115;
add.s32 %r148, %r1726, 1;
st.shared.u8 [%r1726], %rs20;
mov.u32 %r1726, %r148;
$L__BB0_115:
ld.shared.u16 %rs82, [%r1725+256];
shr.u16 %rs21, %rs82, 7;
and.b16 %rs83, %rs21, 255;
cvt.u32.u16 %r842, %rs83;
sub.s32 %r843, %r842, %r86;
setp.lt.u32 %p156, %r843, %r125;
@%p156 bra $L__BB0_117;
add.s32 %r150, %r1726, 1;
st.shared.u8 [%r1726], %rs21;
mov.u32 %r1726, %r150;
$L__BB0_117:
ld.shared.u16 %rs84, [%r1725+512];
shr.u16 %rs22, %rs84, 7;
and.b16 %rs85, %rs22, 255;
cvt.u32.u16 %r844, %rs85;
sub.s32 %r845, %r844, %r86;
setp.lt.u32 %p157, %r845, %r125;
@%p157 bra $L__BB0_119;
add.s32 %r152, %r1726, 1;
st.shared.u8 [%r1726], %rs22;
mov.u32 %r1726, %r152;
$L__BB0_119:
ld.shared.u16 %rs86, [%r1725+768];
shr.u16 %rs23, %rs86, 7;
and.b16 %rs87, %rs23, 255;
cvt.u32.u16 %r846, %rs87;
sub.s32 %r847, %r846, %r86;
setp.lt.u32 %p158, %r847, %r125;
@%p158 bra $L__BB0_121;
add.s32 %r154, %r1726, 1;
st.shared.u8 [%r1726], %rs23;
mov.u32 %r1726, %r154;
$L__BB0_121:
add.s32 %r1725, %r1725, 1024;
add.s32 %r1720, %r1720, 512;
setp.lt.u32 %p159, %r1720, 4096;
@%p159 bra $L__BB0_113;
$L__BB0_122:
add.s32 %r1715, %r1715, 1;
setp.lt.u32 %p160, %r1715, %r9;
add.s32 %r1714, %r1714, 1;
@%p160 bra $L__BB0_100;
$L__BB0_123:
add.s64 %rd84, %rd60, %rd482;
setp.ne.s32 %p161, %r336, 5;
@%p161 bra $L__BB0_175;
setp.gt.u32 %p162, %r1, 255;
mov.u64 %rd484, 0;
@%p162 bra $L__BB0_127;
mov.u64 %rd484, 0;
mov.u32 %r1731, %r1;
$L__BB0_126:
mul.lo.s32 %r848, %r1731, 34;
and.b32 %r849, %r848, 8190;
add.s32 %r851, %r344, %r849;
ld.shared.u16 %rs88, [%r851];
shr.u16 %rs89, %rs88, 10;
and.b16 %rs90, %rs89, 31;
setp.ne.s16 %p163, %rs90, 0;
cvt.u64.u16 %rd289, %rs90;
selp.u64 %rd290, -1, 0, %p163;
bfi.b64 %rd291, %rd290, %rd289, 32, 1;
add.s64 %rd484, %rd291, %rd484;
add.s32 %r1731, %r1731, %r2;
setp.lt.u32 %p164, %r1731, 256;
@%p164 bra $L__BB0_126;
$L__BB0_127:
mov.u32 %r1732, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd484;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd292, [retval0+0];
ld.param.b64 %rd88, [retval0+8];
}
setp.eq.s64 %p165, %rd88, 0;
@%p165 bra $L__BB0_129;
cvt.u32.u64 %r853, %rd88;
shr.u64 %rd293, %rd88, 32;
cvt.u32.u64 %r854, %rd293;
div.u32 %r1732, %r853, %r854;
$L__BB0_129:
add.s32 %r855, %r1732, -7;
setp.gt.u32 %p166, %r1732, 7;
selp.b32 %r165, %r855, 0, %p166;
mov.u64 %rd489, 0;
mov.u64 %rd490, %rd489;
mov.u64 %rd491, %rd489;
mov.u64 %rd492, %rd489;
@%p162 bra $L__BB0_132;
mov.u64 %rd489, 0;
mov.u32 %r1733, %r1;
$L__BB0_131:
mul.lo.s32 %r856, %r1733, 34;
and.b32 %r857, %r856, 8190;
add.s32 %r859, %r344, %r857;
ld.shared.u16 %r860, [%r859];
shr.u32 %r861, %r860, 10;
and.b32 %r862, %r861, 31;
sub.s32 %r863, %r862, %r165;
shr.u32 %r864, %r863, 2;
shl.b32 %r865, %r863, 4;
and.b32 %r866, %r865, 48;
setp.eq.s32 %p168, %r864, 0;
selp.u64 %rd302, 1, 0, %p168;
shl.b64 %rd303, %rd302, %r866;
add.s64 %rd492, %rd492, %rd303;
setp.eq.s32 %p169, %r864, 1;
selp.u64 %rd304, 1, 0, %p169;
shl.b64 %rd305, %rd304, %r866;
add.s64 %rd491, %rd491, %rd305;
setp.eq.s32 %p170, %r864, 2;
selp.u64 %rd306, 1, 0, %p170;
shl.b64 %rd307, %rd306, %r866;
add.s64 %rd490, %rd490, %rd307;
setp.eq.s32 %p171, %r864, 3;
selp.u64 %rd308, 1, 0, %p171;
shl.b64 %rd309, %rd308, %r866;
add.s64 %rd489, %rd489, %rd309;
add.s32 %r1733, %r1733, %r2;
setp.lt.u32 %p172, %r1733, 256;
@%p172 bra $L__BB0_131;
$L__BB0_132:
mov.u32 %r1742, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd492;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd310, [retval0+0];
ld.param.b64 %rd311, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd491;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd312, [retval0+0];
ld.param.b64 %rd313, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd490;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd314, [retval0+0];
ld.param.b64 %rd315, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd489;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd316, [retval0+0];
ld.param.b64 %rd317, [retval0+8];
}
cvt.u32.u64 %r868, %rd311;
and.b32 %r869, %r868, 65535;
shr.u64 %rd318, %rd311, 16;
cvt.u32.u64 %r870, %rd318;
and.b32 %r871, %r870, 65535;
add.s32 %r872, %r871, %r869;
shr.u64 %rd319, %rd311, 32;
cvt.u32.u64 %r873, %rd319;
and.b32 %r874, %r873, 65535;
add.s32 %r875, %r874, %r872;
shr.u64 %rd320, %rd311, 48;
cvt.u32.u64 %r876, %rd320;
add.s32 %r877, %r875, %r876;
cvt.u32.u64 %r878, %rd313;
and.b32 %r879, %r878, 65535;
add.s32 %r880, %r879, %r877;
shr.u64 %rd321, %rd313, 16;
cvt.u32.u64 %r881, %rd321;
and.b32 %r882, %r881, 65535;
add.s32 %r883, %r882, %r880;
shr.u64 %rd322, %rd313, 32;
cvt.u32.u64 %r884, %rd322;
and.b32 %r885, %r884, 65535;
add.s32 %r886, %r885, %r883;
shr.u64 %rd323, %rd313, 48;
cvt.u32.u64 %r887, %rd323;
add.s32 %r888, %r886, %r887;
cvt.u32.u64 %r889, %rd315;
and.b32 %r890, %r889, 65535;
add.s32 %r891, %r890, %r888;
shr.u64 %rd324, %rd315, 16;
cvt.u32.u64 %r892, %rd324;
and.b32 %r893, %r892, 65535;
add.s32 %r894, %r893, %r891;
shr.u64 %rd325, %rd315, 32;
cvt.u32.u64 %r895, %rd325;
and.b32 %r896, %r895, 65535;
add.s32 %r897, %r896, %r894;
shr.u64 %rd326, %rd315, 48;
cvt.u32.u64 %r898, %rd326;
add.s32 %r899, %r897, %r898;
cvt.u32.u64 %r900, %rd317;
and.b32 %r901, %r900, 65535;
add.s32 %r902, %r901, %r899;
shr.u64 %rd327, %rd317, 16;
cvt.u32.u64 %r903, %rd327;
and.b32 %r904, %r903, 65535;
add.s32 %r905, %r904, %r902;
shr.u64 %rd328, %rd317, 32;
cvt.u32.u64 %r906, %rd328;
and.b32 %r907, %r906, 65535;
add.s32 %r908, %r907, %r905;
shr.u64 %rd329, %rd317, 48;
cvt.u32.u64 %r909, %rd329;
add.s32 %r910, %r908, %r909;
shl.b32 %r911, %r868, 3;
and.b32 %r912, %r911, 524280;
mov.u32 %r913, 2304;
sub.s32 %r914, %r913, %r912;
shl.b32 %r915, %r870, 3;
and.b32 %r916, %r915, 524280;
sub.s32 %r917, %r913, %r916;
setp.lt.u32 %p173, %r917, %r914;
add.s32 %r918, %r165, 1;
selp.b32 %r919, %r918, %r165, %p173;
min.u32 %r920, %r917, %r914;
shl.b32 %r921, %r873, 3;
and.b32 %r922, %r921, 524280;
sub.s32 %r923, %r913, %r922;
setp.lt.u32 %p174, %r923, %r920;
add.s32 %r924, %r165, 2;
selp.b32 %r925, %r924, %r919, %p174;
min.u32 %r926, %r923, %r920;
shl.b32 %r927, %r876, 3;
sub.s32 %r928, %r913, %r927;
setp.lt.u32 %p175, %r928, %r926;
add.s32 %r929, %r165, 3;
selp.b32 %r930, %r929, %r925, %p175;
min.u32 %r931, %r928, %r926;
shl.b32 %r932, %r878, 3;
and.b32 %r933, %r932, 524280;
sub.s32 %r934, %r913, %r933;
setp.lt.u32 %p176, %r934, %r931;
add.s32 %r935, %r165, 4;
selp.b32 %r936, %r935, %r930, %p176;
min.u32 %r937, %r934, %r931;
shl.b32 %r938, %r881, 3;
and.b32 %r939, %r938, 524280;
sub.s32 %r940, %r913, %r939;
setp.lt.u32 %p177, %r940, %r937;
add.s32 %r941, %r165, 5;
selp.b32 %r942, %r941, %r936, %p177;
min.u32 %r943, %r940, %r937;
shl.b32 %r944, %r884, 3;
and.b32 %r945, %r944, 524280;
sub.s32 %r946, %r913, %r945;
setp.lt.u32 %p178, %r946, %r943;
add.s32 %r947, %r165, 6;
selp.b32 %r948, %r947, %r942, %p178;
min.u32 %r949, %r946, %r943;
shl.b32 %r950, %r887, 3;
sub.s32 %r951, %r913, %r950;
setp.lt.u32 %p179, %r951, %r949;
add.s32 %r952, %r165, 7;
selp.b32 %r953, %r952, %r948, %p179;
min.u32 %r954, %r951, %r949;
shl.b32 %r955, %r889, 3;
and.b32 %r956, %r955, 524280;
sub.s32 %r957, %r913, %r956;
setp.lt.u32 %p180, %r957, %r954;
add.s32 %r958, %r165, 8;
selp.b32 %r959, %r958, %r953, %p180;
min.u32 %r960, %r957, %r954;
shl.b32 %r961, %r892, 3;
and.b32 %r962, %r961, 524280;
sub.s32 %r963, %r913, %r962;
setp.lt.u32 %p181, %r963, %r960;
add.s32 %r964, %r165, 9;
selp.b32 %r965, %r964, %r959, %p181;
min.u32 %r966, %r963, %r960;
shl.b32 %r967, %r895, 3;
and.b32 %r968, %r967, 524280;
sub.s32 %r969, %r913, %r968;
setp.lt.u32 %p182, %r969, %r966;
add.s32 %r970, %r165, 10;
selp.b32 %r971, %r970, %r965, %p182;
min.u32 %r972, %r969, %r966;
shl.b32 %r973, %r898, 3;
sub.s32 %r974, %r913, %r973;
setp.lt.u32 %p183, %r974, %r972;
add.s32 %r975, %r165, 11;
selp.b32 %r976, %r975, %r971, %p183;
min.u32 %r977, %r974, %r972;
shl.b32 %r978, %r900, 3;
and.b32 %r979, %r978, 524280;
sub.s32 %r980, %r913, %r979;
setp.lt.u32 %p184, %r980, %r977;
add.s32 %r981, %r165, 12;
selp.b32 %r982, %r981, %r976, %p184;
min.u32 %r983, %r980, %r977;
shl.b32 %r984, %r903, 3;
and.b32 %r985, %r984, 524280;
sub.s32 %r986, %r913, %r985;
setp.lt.u32 %p185, %r986, %r983;
add.s32 %r987, %r165, 13;
selp.b32 %r988, %r987, %r982, %p185;
min.u32 %r989, %r986, %r983;
shl.b32 %r990, %r906, 3;
and.b32 %r991, %r990, 524280;
sub.s32 %r992, %r913, %r991;
setp.lt.u32 %p186, %r992, %r989;
add.s32 %r993, %r165, 14;
selp.b32 %r994, %r993, %r988, %p186;
min.u32 %r995, %r992, %r989;
shl.b32 %r996, %r909, 3;
sub.s32 %r997, %r913, %r996;
setp.lt.u32 %p187, %r997, %r995;
add.s32 %r998, %r165, 15;
selp.b32 %r999, %r998, %r994, %p187;
min.u32 %r1000, %r997, %r995;
shl.b32 %r1001, %r875, 3;
mov.u32 %r1002, 2560;
sub.s32 %r1003, %r1002, %r1001;
setp.lt.u32 %p188, %r1003, %r1000;
selp.b32 %r1004, %r165, %r999, %p188;
min.u32 %r1005, %r1003, %r1000;
sub.s32 %r1006, %r869, %r877;
shl.b32 %r1007, %r1006, 3;
add.s32 %r1008, %r1007, 2560;
setp.lt.u32 %p189, %r1008, %r1005;
or.pred %p190, %p189, %p188;
selp.b32 %r1009, 2, 1, %p190;
selp.b32 %r1010, %r918, %r1004, %p189;
min.u32 %r1011, %r1008, %r1005;
sub.s32 %r1012, %r872, %r880;
shl.b32 %r1013, %r1012, 3;
add.s32 %r1014, %r1013, 2560;
setp.lt.u32 %p191, %r1014, %r1011;
selp.b32 %r1015, %r924, %r1010, %p191;
min.u32 %r1016, %r1014, %r1011;
sub.s32 %r1017, %r875, %r883;
shl.b32 %r1018, %r1017, 3;
add.s32 %r1019, %r1018, 2560;
setp.lt.u32 %p192, %r1019, %r1016;
or.pred %p193, %p192, %p191;
selp.b32 %r1020, 2, %r1009, %p193;
selp.b32 %r1021, %r929, %r1015, %p192;
min.u32 %r1022, %r1019, %r1016;
sub.s32 %r1023, %r877, %r886;
shl.b32 %r1024, %r1023, 3;
add.s32 %r1025, %r1024, 2560;
setp.lt.u32 %p194, %r1025, %r1022;
selp.b32 %r1026, %r935, %r1021, %p194;
min.u32 %r1027, %r1025, %r1022;
sub.s32 %r1028, %r880, %r888;
shl.b32 %r1029, %r1028, 3;
add.s32 %r1030, %r1029, 2560;
setp.lt.u32 %p195, %r1030, %r1027;
or.pred %p196, %p195, %p194;
selp.b32 %r1031, 2, %r1020, %p196;
selp.b32 %r1032, %r941, %r1026, %p195;
min.u32 %r1033, %r1030, %r1027;
sub.s32 %r1034, %r883, %r891;
shl.b32 %r1035, %r1034, 3;
add.s32 %r1036, %r1035, 2560;
setp.lt.u32 %p197, %r1036, %r1033;
selp.b32 %r1037, %r947, %r1032, %p197;
min.u32 %r1038, %r1036, %r1033;
sub.s32 %r1039, %r886, %r894;
shl.b32 %r1040, %r1039, 3;
add.s32 %r1041, %r1040, 2560;
setp.lt.u32 %p198, %r1041, %r1038;
or.pred %p199, %p198, %p197;
selp.b32 %r1042, 2, %r1031, %p199;
selp.b32 %r1043, %r952, %r1037, %p198;
min.u32 %r1044, %r1041, %r1038;
sub.s32 %r1045, %r888, %r897;
shl.b32 %r1046, %r1045, 3;
add.s32 %r1047, %r1046, 2560;
setp.lt.u32 %p200, %r1047, %r1044;
selp.b32 %r1048, %r958, %r1043, %p200;
min.u32 %r1049, %r1047, %r1044;
sub.s32 %r1050, %r891, %r899;
shl.b32 %r1051, %r1050, 3;
add.s32 %r1052, %r1051, 2560;
setp.lt.u32 %p201, %r1052, %r1049;
or.pred %p202, %p201, %p200;
selp.b32 %r1053, 2, %r1042, %p202;
selp.b32 %r1054, %r964, %r1048, %p201;
min.u32 %r1055, %r1052, %r1049;
sub.s32 %r1056, %r894, %r902;
shl.b32 %r1057, %r1056, 3;
add.s32 %r1058, %r1057, 2560;
setp.lt.u32 %p203, %r1058, %r1055;
selp.b32 %r1059, %r970, %r1054, %p203;
min.u32 %r1060, %r1058, %r1055;
sub.s32 %r1061, %r897, %r905;
shl.b32 %r1062, %r1061, 3;
add.s32 %r1063, %r1062, 2560;
setp.lt.u32 %p204, %r1063, %r1060;
or.pred %p205, %p204, %p203;
selp.b32 %r1064, 2, %r1053, %p205;
selp.b32 %r1065, %r975, %r1059, %p204;
min.u32 %r1066, %r1063, %r1060;
sub.s32 %r1067, %r899, %r908;
shl.b32 %r1068, %r1067, 3;
add.s32 %r1069, %r1068, 2560;
setp.lt.u32 %p206, %r1069, %r1066;
selp.b32 %r1070, %r981, %r1065, %p206;
min.u32 %r1071, %r1069, %r1066;
sub.s32 %r1072, %r902, %r910;
shl.b32 %r1073, %r1072, 3;
add.s32 %r1074, %r1073, 2560;
setp.lt.u32 %p207, %r1074, %r1071;
or.pred %p208, %p207, %p206;
selp.b32 %r1075, 2, %r1064, %p208;
selp.b32 %r1076, %r987, %r1070, %p207;
min.u32 %r1077, %r1074, %r1071;
shl.b32 %r1078, %r886, 3;
mov.u32 %r1079, 2816;
sub.s32 %r1080, %r1079, %r1078;
setp.lt.u32 %p209, %r1080, %r1077;
selp.b32 %r1081, %r165, %r1076, %p209;
min.u32 %r1082, %r1080, %r1077;
sub.s32 %r1083, %r869, %r888;
shl.b32 %r1084, %r1083, 3;
add.s32 %r1085, %r1084, 2816;
setp.lt.u32 %p210, %r1085, %r1082;
or.pred %p211, %p210, %p209;
selp.b32 %r1086, 3, %r1075, %p211;
selp.b32 %r1087, %r918, %r1081, %p210;
min.u32 %r1088, %r1085, %r1082;
sub.s32 %r1089, %r872, %r891;
shl.b32 %r1090, %r1089, 3;
add.s32 %r1091, %r1090, 2816;
setp.lt.u32 %p212, %r1091, %r1088;
selp.b32 %r1092, %r924, %r1087, %p212;
min.u32 %r1093, %r1091, %r1088;
sub.s32 %r1094, %r875, %r894;
shl.b32 %r1095, %r1094, 3;
add.s32 %r1096, %r1095, 2816;
setp.lt.u32 %p213, %r1096, %r1093;
or.pred %p214, %p213, %p212;
selp.b32 %r1097, 3, %r1086, %p214;
selp.b32 %r1098, %r929, %r1092, %p213;
min.u32 %r1099, %r1096, %r1093;
sub.s32 %r1100, %r877, %r897;
shl.b32 %r1101, %r1100, 3;
add.s32 %r1102, %r1101, 2816;
setp.lt.u32 %p215, %r1102, %r1099;
selp.b32 %r1103, %r935, %r1098, %p215;
min.u32 %r1104, %r1102, %r1099;
sub.s32 %r1105, %r880, %r899;
shl.b32 %r1106, %r1105, 3;
add.s32 %r1107, %r1106, 2816;
setp.lt.u32 %p216, %r1107, %r1104;
or.pred %p217, %p216, %p215;
selp.b32 %r1108, 3, %r1097, %p217;
selp.b32 %r1109, %r941, %r1103, %p216;
min.u32 %r1110, %r1107, %r1104;
sub.s32 %r1111, %r883, %r902;
shl.b32 %r1112, %r1111, 3;
add.s32 %r1113, %r1112, 2816;
setp.lt.u32 %p218, %r1113, %r1110;
selp.b32 %r1114, %r947, %r1109, %p218;
min.u32 %r1115, %r1113, %r1110;
sub.s32 %r1116, %r886, %r905;
shl.b32 %r1117, %r1116, 3;
add.s32 %r1118, %r1117, 2816;
setp.lt.u32 %p219, %r1118, %r1115;
or.pred %p220, %p219, %p218;
selp.b32 %r1119, 3, %r1108, %p220;
selp.b32 %r1120, %r952, %r1114, %p219;
min.u32 %r1121, %r1118, %r1115;
sub.s32 %r1122, %r888, %r908;
shl.b32 %r1123, %r1122, 3;
add.s32 %r1124, %r1123, 2816;
setp.lt.u32 %p221, %r1124, %r1121;
selp.b32 %r1125, %r958, %r1120, %p221;
min.u32 %r1126, %r1124, %r1121;
sub.s32 %r1127, %r891, %r910;
shl.b32 %r1128, %r1127, 3;
add.s32 %r1129, %r1128, 2816;
setp.lt.u32 %p222, %r1129, %r1126;
or.pred %p223, %p222, %p221;
selp.b32 %r1130, 3, %r1119, %p223;
selp.b32 %r1131, %r964, %r1125, %p222;
min.u32 %r1132, %r1129, %r1126;
shl.b32 %r1133, %r908, 3;
mov.u32 %r1134, 3072;
sub.s32 %r1135, %r1134, %r1133;
setp.lt.u32 %p224, %r1135, %r1132;
selp.b32 %r1136, %r165, %r1131, %p224;
min.u32 %r1137, %r1135, %r1132;
sub.s32 %r1138, %r869, %r910;
shl.b32 %r1139, %r1138, 3;
add.s32 %r1140, %r1139, 3072;
setp.lt.u32 %p225, %r1140, %r1137;
or.pred %p226, %p225, %p224;
selp.b32 %r169, 4, %r1130, %p226;
selp.b32 %r168, %r918, %r1136, %p225;
setp.ge.u32 %p227, %r6, %r9;
@%p227 bra $L__BB0_142;
mov.u32 %r1143, -1;
shl.b32 %r1144, %r1143, %r169;
not.b32 %r170, %r1144;
mov.u32 %r1734, 0;
mov.u32 %r1735, %r6;
mov.u32 %r1742, %r1734;
$L__BB0_134:
setp.gt.u32 %p228, %r1735, 4095;
@%p228 bra $L__BB0_141;
sub.s32 %r174, %r7, %r1734;
shr.u32 %r1146, %r174, 7;
add.s32 %r1147, %r1146, 1;
and.b32 %r175, %r1147, 3;
setp.eq.s32 %p229, %r175, 0;
mov.u32 %r1737, %r1735;
@%p229 bra $L__BB0_139;
shl.b32 %r1148, %r1735, 1;
add.s32 %r176, %r344, %r1148;
ld.shared.u16 %r1150, [%r176];
shr.u32 %r1151, %r1150, 10;
and.b32 %r1152, %r1151, 31;
sub.s32 %r1153, %r1152, %r168;
setp.ge.u32 %p230, %r1153, %r170;
selp.u32 %r1154, 1, 0, %p230;
add.s32 %r1742, %r1742, %r1154;
add.s32 %r1737, %r1735, 128;
setp.eq.s32 %p231, %r175, 1;
@%p231 bra $L__BB0_139;
ld.shared.u16 %r1155, [%r176+256];
shr.u32 %r1156, %r1155, 10;
and.b32 %r1157, %r1156, 31;
sub.s32 %r1158, %r1157, %r168;
setp.ge.u32 %p232, %r1158, %r170;
selp.u32 %r1159, 1, 0, %p232;
add.s32 %r1742, %r1742, %r1159;
add.s32 %r1737, %r1735, 256;
setp.eq.s32 %p233, %r175, 2;
@%p233 bra $L__BB0_139;
ld.shared.u16 %r1160, [%r176+512];
shr.u32 %r1161, %r1160, 10;
and.b32 %r1162, %r1161, 31;
sub.s32 %r1163, %r1162, %r168;
setp.ge.u32 %p234, %r1163, %r170;
selp.u32 %r1164, 1, 0, %p234;
add.s32 %r1742, %r1742, %r1164;
add.s32 %r1737, %r1735, 384;
$L__BB0_139:
setp.lt.u32 %p235, %r174, 384;
@%p235 bra $L__BB0_141;
$L__BB0_140:
shl.b32 %r1165, %r1737, 1;
add.s32 %r1167, %r344, %r1165;
ld.shared.u16 %r1168, [%r1167];
shr.u32 %r1169, %r1168, 10;
and.b32 %r1170, %r1169, 31;
sub.s32 %r1171, %r1170, %r168;
setp.ge.u32 %p236, %r1171, %r170;
selp.u32 %r1172, 1, 0, %p236;
add.s32 %r1173, %r1742, %r1172;
ld.shared.u16 %r1174, [%r1167+256];
shr.u32 %r1175, %r1174, 10;
and.b32 %r1176, %r1175, 31;
sub.s32 %r1177, %r1176, %r168;
setp.ge.u32 %p237, %r1177, %r170;
selp.u32 %r1178, 1, 0, %p237;
add.s32 %r1179, %r1173, %r1178;
ld.shared.u16 %r1180, [%r1167+512];
shr.u32 %r1181, %r1180, 10;
and.b32 %r1182, %r1181, 31;
sub.s32 %r1183, %r1182, %r168;
setp.ge.u32 %p238, %r1183, %r170;
selp.u32 %r1184, 1, 0, %p238;
add.s32 %r1185, %r1179, %r1184;
ld.shared.u16 %r1186, [%r1167+768];
shr.u32 %r1187, %r1186, 10;
and.b32 %r1188, %r1187, 31;
sub.s32 %r1189, %r1188, %r168;
setp.ge.u32 %p239, %r1189, %r170;
selp.u32 %r1190, 1, 0, %p239;
add.s32 %r1742, %r1185, %r1190;
add.s32 %r1737, %r1737, 512;
setp.lt.u32 %p240, %r1737, 4096;
@%p240 bra $L__BB0_140;
$L__BB0_141:
add.s32 %r1735, %r1735, 1;
setp.lt.u32 %p241, %r1735, %r9;
add.s32 %r1734, %r1734, 1;
@%p241 bra $L__BB0_134;
$L__BB0_142:
shl.b32 %r194, %r169, 6;
add.s32 %r1191, %r194, 705;
cvt.u64.u32 %rd330, %r1191;
cvt.u64.u32 %rd101, %r1742;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd101;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd331, [retval0+0];
ld.param.b64 %rd332, [retval0+8];
}
add.s64 %rd333, %rd332, 7;
shr.u64 %rd334, %rd333, 3;
add.s64 %rd495, %rd334, %rd330;
setp.gt.u64 %p242, %rd495, %rd13;
@%p242 bra $L__BB0_175;
setp.ne.s32 %p243, %r1, 0;
@%p243 bra $L__BB0_145;
shl.b32 %r1192, %r168, 8;
or.b32 %r1193, %r1192, %r169;
cvt.u64.u32 %rd335, %r1193;
st.shared.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], %rd335;
$L__BB0_145:
add.s32 %r195, %r194, 704;
add.s32 %r196, %r169, 11;
setp.ge.u32 %p244, %r1, %r195;
@%p244 bra $L__BB0_150;
mov.u32 %r1194, -1;
shl.b32 %r1195, %r1194, %r169;
not.b32 %r197, %r1195;
mov.u32 %r1744, %r1;
$L__BB0_147:
shl.b32 %r1196, %r1744, 6;
div.u32 %r1746, %r1196, %r196;
shl.b32 %r1197, %r1746, 1;
add.s32 %r1199, %r344, %r1197;
ld.shared.u16 %rs91, [%r1199];
shr.u16 %rs92, %rs91, 10;
and.b16 %rs93, %rs92, 31;
cvt.u32.u16 %r1200, %rs93;
sub.s32 %r1201, %r1200, %r168;
min.u32 %r1202, %r1201, %r197;
shr.u16 %rs94, %rs91, 15;
cvt.u64.u16 %rd336, %rs94;
mul.wide.u32 %rd337, %r1202, 2;
or.b64 %rd338, %rd337, %rd336;
shl.b64 %rd339, %rd338, 10;
and.b16 %rs95, %rs91, 1023;
cvt.u64.u16 %rd340, %rs95;
or.b64 %rd341, %rd339, %rd340;
mul.lo.s32 %r1203, %r1746, %r196;
sub.s32 %r1204, %r1196, %r1203;
shr.u64 %rd494, %rd341, %r1204;
add.s32 %r1205, %r1203, %r196;
sub.s32 %r1745, %r1205, %r1196;
setp.gt.u32 %p245, %r1745, 63;
@%p245 bra $L__BB0_149;
$L__BB0_148:
add.s32 %r203, %r1746, 1;
shl.b32 %r1206, %r1746, 1;
add.s32 %r1208, %r344, %r1206;
ld.shared.u16 %rs96, [%r1208+2];
shr.u16 %rs97, %rs96, 10;
and.b16 %rs98, %rs97, 31;
cvt.u32.u16 %r1209, %rs98;
sub.s32 %r1210, %r1209, %r168;
min.u32 %r1211, %r1210, %r197;
shr.u16 %rs99, %rs96, 15;
cvt.u64.u16 %rd342, %rs99;
mul.wide.u32 %rd343, %r1211, 2;
or.b64 %rd344, %rd343, %rd342;
shl.b64 %rd345, %rd344, 10;
and.b16 %rs100, %rs96, 1023;
cvt.u64.u16 %rd346, %rs100;
or.b64 %rd347, %rd345, %rd346;
shl.b64 %rd348, %rd347, %r1745;
or.b64 %rd494, %rd348, %rd494;
add.s32 %r1745, %r1745, %r196;
setp.lt.u32 %p246, %r1745, 64;
mov.u32 %r1746, %r203;
@%p246 bra $L__BB0_148;
$L__BB0_149:
shl.b32 %r1212, %r1744, 3;
add.s32 %r1214, %r344, %r1212;
st.shared.u64 [%r1214+8200], %rd494;
add.s32 %r1744, %r1744, %r2;
setp.lt.u32 %p247, %r1744, %r195;
@%p247 bra $L__BB0_147;
$L__BB0_150:
setp.ge.u32 %p379, %r6, %r9;
shl.b32 %r1215, %r194, 3;
add.s32 %r1217, %r344, %r1215;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd101;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd349, [retval0+0];
ld.param.b64 %rd350, [retval0+8];
}
cvt.u32.u64 %r1218, %rd349;
add.s32 %r1219, %r1217, %r1218;
add.s32 %r1759, %r1219, 13832;
@%p379 bra $L__BB0_175;
mov.u32 %r1221, -1;
shl.b32 %r1222, %r1221, %r169;
not.b32 %r207, %r1222;
mov.u32 %r1747, 0;
mov.u32 %r1748, %r6;
$L__BB0_152:
setp.gt.u32 %p249, %r1748, 4095;
@%p249 bra $L__BB0_174;
sub.s32 %r211, %r7, %r1747;
shr.u32 %r1224, %r211, 7;
add.s32 %r1225, %r1224, 1;
and.b32 %r212, %r1225, 3;
setp.eq.s32 %p250, %r212, 0;
mov.u32 %r1753, %r1748;
@%p250 bra $L__BB0_163;
shl.b32 %r1226, %r1748, 1;
add.s32 %r213, %r344, %r1226;
ld.shared.u16 %rs101, [%r213];
shr.u16 %rs24, %rs101, 10;
and.b16 %rs102, %rs24, 31;
cvt.u32.u16 %r1228, %rs102;
sub.s32 %r1229, %r1228, %r168;
setp.lt.u32 %p251, %r1229, %r207;
@%p251 bra $L__BB0_156;
add.s32 %r214, %r1759, 1;
st.shared.u8 [%r1759], %rs102;
mov.u32 %r1759, %r214;
$L__BB0_156:
add.s32 %r1753, %r1748, 128;
setp.eq.s32 %p252, %r212, 1;
@%p252 bra $L__BB0_163;
ld.shared.u16 %rs104, [%r213+256];
shr.u16 %rs25, %rs104, 10;
and.b16 %rs105, %rs25, 31;
cvt.u32.u16 %r1230, %rs105;
sub.s32 %r1231, %r1230, %r168;
setp.lt.u32 %p253, %r1231, %r207;
@%p253 bra $L__BB0_159;
add.s32 %r217, %r1759, 1;
st.shared.u8 [%r1759], %rs105;
mov.u32 %r1759, %r217;
$L__BB0_159:
add.s32 %r1753, %r1748, 256;
setp.eq.s32 %p254, %r212, 2;
@%p254 bra $L__BB0_163;
ld.shared.u16 %rs107, [%r213+512];
shr.u16 %rs26, %rs107, 10;
and.b16 %rs108, %rs26, 31;
cvt.u32.u16 %r1232, %rs108;
sub.s32 %r1233, %r1232, %r168;
setp.lt.u32 %p255, %r1233, %r207;
@%p255 bra $L__BB0_162;
add.s32 %r220, %r1759, 1;
st.shared.u8 [%r1759], %rs108;
mov.u32 %r1759, %r220;
$L__BB0_162:
add.s32 %r1753, %r1748, 384;
$L__BB0_163:
setp.lt.u32 %p256, %r211, 384;
@%p256 bra $L__BB0_174;
shl.b32 %r1234, %r1753, 1;
add.s32 %r1758, %r344, %r1234;
$L__BB0_165:
ld.shared.u16 %rs110, [%r1758];
shr.u16 %rs27, %rs110, 10;
and.b16 %rs111, %rs27, 31;
cvt.u32.u16 %r1236, %rs111;
sub.s32 %r1237, %r1236, %r168;
setp.lt.u32 %p257, %r1237, %r207;
@%p257 bra $L__BB0_167;
add.s32 %r230, %r1759, 1;
st.shared.u8 [%r1759], %rs111;
mov.u32 %r1759, %r230;
$L__BB0_167:
ld.shared.u16 %rs113, [%r1758+256];
shr.u16 %rs28, %rs113, 10;
and.b16 %rs114, %rs28, 31;
cvt.u32.u16 %r1238, %rs114;
sub.s32 %r1239, %r1238, %r168;
setp.lt.u32 %p258, %r1239, %r207;
@%p258 bra $L__BB0_169;
add.s32 %r232, %r1759, 1;
st.shared.u8 [%r1759], %rs114;
mov.u32 %r1759, %r232;
$L__BB0_169:
ld.shared.u16 %rs116, [%r1758+512];
shr.u16 %rs29, %rs116, 10;
and.b16 %rs117, %rs29, 31;
cvt.u32.u16 %r1240, %rs117;
sub.s32 %r1241, %r1240, %r168;
setp.lt.u32 %p259, %r1241, %r207;
@%p259 bra $L__BB0_171;
add.s32 %r234, %r1759, 1;
st.shared.u8 [%r1759], %rs117;
mov.u32 %r1759, %r234;
$L__BB0_171:
ld.shared.u16 %rs119, [%r1758+768];
shr.u16 %rs30, %rs119, 10;
and.b16 %rs120, %rs30, 31;
cvt.u32.u16 %r1242, %rs120;
sub.s32 %r1243, %r1242, %r168;
setp.lt.u32 %p260, %r1243, %r207;
@%p260 bra $L__BB0_173;
add.s32 %r236, %r1759, 1;
st.shared.u8 [%r1759], %rs120;
mov.u32 %r1759, %r236;
$L__BB0_173:
add.s32 %r1758, %r1758, 1024;
add.s32 %r1753, %r1753, 512;
setp.lt.u32 %p261, %r1753, 4096;
@%p261 bra $L__BB0_165;
$L__BB0_174:
add.s32 %r1748, %r1748, 1;
setp.lt.u32 %p262, %r1748, %r9;
add.s32 %r1747, %r1747, 1;
@%p262 bra $L__BB0_152;
$L__BB0_175:
add.s64 %rd108, %rd84, %rd495;
setp.ne.s32 %p263, %r336, 6;
mov.u64 %rd508, 0;
@%p263 bra $L__BB0_227;
setp.gt.u32 %p264, %r1, 255;
mov.u64 %rd497, 0;
@%p264 bra $L__BB0_179;
mov.u64 %rd497, 0;
mov.u32 %r1764, %r1;
$L__BB0_178:
mul.lo.s32 %r1244, %r1764, 36;
and.b32 %r1245, %r1244, 8188;
add.s32 %r1247, %r344, %r1245;
ld.shared.u32 %r1248, [%r1247];
shr.u32 %r1249, %r1248, 23;
and.b32 %r1250, %r1249, 255;
setp.ne.s32 %p265, %r1250, 0;
cvt.u64.u32 %rd354, %r1250;
selp.u64 %rd355, -1, 0, %p265;
bfi.b64 %rd356, %rd355, %rd354, 32, 1;
add.s64 %rd497, %rd356, %rd497;
add.s32 %r1764, %r1764, %r2;
setp.lt.u32 %p266, %r1764, 256;
@%p266 bra $L__BB0_178;
$L__BB0_179:
mov.u32 %r1765, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd497;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd357, [retval0+0];
ld.param.b64 %rd112, [retval0+8];
}
setp.eq.s64 %p267, %rd112, 0;
@%p267 bra $L__BB0_181;
cvt.u32.u64 %r1252, %rd112;
shr.u64 %rd358, %rd112, 32;
cvt.u32.u64 %r1253, %rd358;
div.u32 %r1765, %r1252, %r1253;
$L__BB0_181:
add.s32 %r1254, %r1765, -7;
setp.gt.u32 %p268, %r1765, 7;
selp.b32 %r247, %r1254, 0, %p268;
mov.u64 %rd502, 0;
mov.u64 %rd503, %rd502;
mov.u64 %rd504, %rd502;
mov.u64 %rd505, %rd502;
@%p264 bra $L__BB0_184;
mov.u64 %rd502, 0;
mov.u32 %r1766, %r1;
$L__BB0_183:
mul.lo.s32 %r1255, %r1766, 36;
and.b32 %r1256, %r1255, 8188;
add.s32 %r1258, %r344, %r1256;
ld.shared.u32 %r1259, [%r1258];
shr.u32 %r1260, %r1259, 23;
and.b32 %r1261, %r1260, 255;
sub.s32 %r1262, %r1261, %r247;
shr.u32 %r1263, %r1262, 2;
shl.b32 %r1264, %r1262, 4;
and.b32 %r1265, %r1264, 48;
setp.eq.s32 %p270, %r1263, 0;
selp.u64 %rd367, 1, 0, %p270;
shl.b64 %rd368, %rd367, %r1265;
add.s64 %rd505, %rd505, %rd368;
setp.eq.s32 %p271, %r1263, 1;
selp.u64 %rd369, 1, 0, %p271;
shl.b64 %rd370, %rd369, %r1265;
add.s64 %rd504, %rd504, %rd370;
setp.eq.s32 %p272, %r1263, 2;
selp.u64 %rd371, 1, 0, %p272;
shl.b64 %rd372, %rd371, %r1265;
add.s64 %rd503, %rd503, %rd372;
setp.eq.s32 %p273, %r1263, 3;
selp.u64 %rd373, 1, 0, %p273;
shl.b64 %rd374, %rd373, %r1265;
add.s64 %rd502, %rd502, %rd374;
add.s32 %r1766, %r1766, %r2;
setp.lt.u32 %p274, %r1766, 256;
@%p274 bra $L__BB0_183;
$L__BB0_184:
mov.u32 %r1775, 0;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd505;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd375, [retval0+0];
ld.param.b64 %rd376, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd504;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd377, [retval0+0];
ld.param.b64 %rd378, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd503;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd379, [retval0+0];
ld.param.b64 %rd380, [retval0+8];
}
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd502;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd381, [retval0+0];
ld.param.b64 %rd382, [retval0+8];
}
cvt.u32.u64 %r1267, %rd376;
and.b32 %r1268, %r1267, 65535;
shr.u64 %rd383, %rd376, 16;
cvt.u32.u64 %r1269, %rd383;
and.b32 %r1270, %r1269, 65535;
add.s32 %r1271, %r1270, %r1268;
shr.u64 %rd384, %rd376, 32;
cvt.u32.u64 %r1272, %rd384;
and.b32 %r1273, %r1272, 65535;
add.s32 %r1274, %r1273, %r1271;
shr.u64 %rd385, %rd376, 48;
cvt.u32.u64 %r1275, %rd385;
add.s32 %r1276, %r1274, %r1275;
cvt.u32.u64 %r1277, %rd378;
and.b32 %r1278, %r1277, 65535;
add.s32 %r1279, %r1278, %r1276;
shr.u64 %rd386, %rd378, 16;
cvt.u32.u64 %r1280, %rd386;
and.b32 %r1281, %r1280, 65535;
add.s32 %r1282, %r1281, %r1279;
shr.u64 %rd387, %rd378, 32;
cvt.u32.u64 %r1283, %rd387;
and.b32 %r1284, %r1283, 65535;
add.s32 %r1285, %r1284, %r1282;
shr.u64 %rd388, %rd378, 48;
cvt.u32.u64 %r1286, %rd388;
add.s32 %r1287, %r1285, %r1286;
cvt.u32.u64 %r1288, %rd380;
and.b32 %r1289, %r1288, 65535;
add.s32 %r1290, %r1289, %r1287;
shr.u64 %rd389, %rd380, 16;
cvt.u32.u64 %r1291, %rd389;
and.b32 %r1292, %r1291, 65535;
add.s32 %r1293, %r1292, %r1290;
shr.u64 %rd390, %rd380, 32;
cvt.u32.u64 %r1294, %rd390;
and.b32 %r1295, %r1294, 65535;
add.s32 %r1296, %r1295, %r1293;
shr.u64 %rd391, %rd380, 48;
cvt.u32.u64 %r1297, %rd391;
add.s32 %r1298, %r1296, %r1297;
cvt.u32.u64 %r1299, %rd382;
and.b32 %r1300, %r1299, 65535;
add.s32 %r1301, %r1300, %r1298;
shr.u64 %rd392, %rd382, 16;
cvt.u32.u64 %r1302, %rd392;
and.b32 %r1303, %r1302, 65535;
add.s32 %r1304, %r1303, %r1301;
shr.u64 %rd393, %rd382, 32;
cvt.u32.u64 %r1305, %rd393;
and.b32 %r1306, %r1305, 65535;
add.s32 %r1307, %r1306, %r1304;
shr.u64 %rd394, %rd382, 48;
cvt.u32.u64 %r1308, %rd394;
add.s32 %r1309, %r1307, %r1308;
shl.b32 %r1310, %r1267, 3;
and.b32 %r1311, %r1310, 524280;
mov.u32 %r1312, 2304;
sub.s32 %r1313, %r1312, %r1311;
shl.b32 %r1314, %r1269, 3;
and.b32 %r1315, %r1314, 524280;
sub.s32 %r1316, %r1312, %r1315;
setp.lt.u32 %p275, %r1316, %r1313;
add.s32 %r1317, %r247, 1;
selp.b32 %r1318, %r1317, %r247, %p275;
min.u32 %r1319, %r1316, %r1313;
shl.b32 %r1320, %r1272, 3;
and.b32 %r1321, %r1320, 524280;
sub.s32 %r1322, %r1312, %r1321;
setp.lt.u32 %p276, %r1322, %r1319;
add.s32 %r1323, %r247, 2;
selp.b32 %r1324, %r1323, %r1318, %p276;
min.u32 %r1325, %r1322, %r1319;
shl.b32 %r1326, %r1275, 3;
sub.s32 %r1327, %r1312, %r1326;
setp.lt.u32 %p277, %r1327, %r1325;
add.s32 %r1328, %r247, 3;
selp.b32 %r1329, %r1328, %r1324, %p277;
min.u32 %r1330, %r1327, %r1325;
shl.b32 %r1331, %r1277, 3;
and.b32 %r1332, %r1331, 524280;
sub.s32 %r1333, %r1312, %r1332;
setp.lt.u32 %p278, %r1333, %r1330;
add.s32 %r1334, %r247, 4;
selp.b32 %r1335, %r1334, %r1329, %p278;
min.u32 %r1336, %r1333, %r1330;
shl.b32 %r1337, %r1280, 3;
and.b32 %r1338, %r1337, 524280;
sub.s32 %r1339, %r1312, %r1338;
setp.lt.u32 %p279, %r1339, %r1336;
add.s32 %r1340, %r247, 5;
selp.b32 %r1341, %r1340, %r1335, %p279;
min.u32 %r1342, %r1339, %r1336;
shl.b32 %r1343, %r1283, 3;
and.b32 %r1344, %r1343, 524280;
sub.s32 %r1345, %r1312, %r1344;
setp.lt.u32 %p280, %r1345, %r1342;
add.s32 %r1346, %r247, 6;
selp.b32 %r1347, %r1346, %r1341, %p280;
min.u32 %r1348, %r1345, %r1342;
shl.b32 %r1349, %r1286, 3;
sub.s32 %r1350, %r1312, %r1349;
setp.lt.u32 %p281, %r1350, %r1348;
add.s32 %r1351, %r247, 7;
selp.b32 %r1352, %r1351, %r1347, %p281;
min.u32 %r1353, %r1350, %r1348;
shl.b32 %r1354, %r1288, 3;
and.b32 %r1355, %r1354, 524280;
sub.s32 %r1356, %r1312, %r1355;
setp.lt.u32 %p282, %r1356, %r1353;
add.s32 %r1357, %r247, 8;
selp.b32 %r1358, %r1357, %r1352, %p282;
min.u32 %r1359, %r1356, %r1353;
shl.b32 %r1360, %r1291, 3;
and.b32 %r1361, %r1360, 524280;
sub.s32 %r1362, %r1312, %r1361;
setp.lt.u32 %p283, %r1362, %r1359;
add.s32 %r1363, %r247, 9;
selp.b32 %r1364, %r1363, %r1358, %p283;
min.u32 %r1365, %r1362, %r1359;
shl.b32 %r1366, %r1294, 3;
and.b32 %r1367, %r1366, 524280;
sub.s32 %r1368, %r1312, %r1367;
setp.lt.u32 %p284, %r1368, %r1365;
add.s32 %r1369, %r247, 10;
selp.b32 %r1370, %r1369, %r1364, %p284;
min.u32 %r1371, %r1368, %r1365;
shl.b32 %r1372, %r1297, 3;
sub.s32 %r1373, %r1312, %r1372;
setp.lt.u32 %p285, %r1373, %r1371;
add.s32 %r1374, %r247, 11;
selp.b32 %r1375, %r1374, %r1370, %p285;
min.u32 %r1376, %r1373, %r1371;
shl.b32 %r1377, %r1299, 3;
and.b32 %r1378, %r1377, 524280;
sub.s32 %r1379, %r1312, %r1378;
setp.lt.u32 %p286, %r1379, %r1376;
add.s32 %r1380, %r247, 12;
selp.b32 %r1381, %r1380, %r1375, %p286;
min.u32 %r1382, %r1379, %r1376;
shl.b32 %r1383, %r1302, 3;
and.b32 %r1384, %r1383, 524280;
sub.s32 %r1385, %r1312, %r1384;
setp.lt.u32 %p287, %r1385, %r1382;
add.s32 %r1386, %r247, 13;
selp.b32 %r1387, %r1386, %r1381, %p287;
min.u32 %r1388, %r1385, %r1382;
shl.b32 %r1389, %r1305, 3;
and.b32 %r1390, %r1389, 524280;
sub.s32 %r1391, %r1312, %r1390;
setp.lt.u32 %p288, %r1391, %r1388;
add.s32 %r1392, %r247, 14;
selp.b32 %r1393, %r1392, %r1387, %p288;
min.u32 %r1394, %r1391, %r1388;
shl.b32 %r1395, %r1308, 3;
sub.s32 %r1396, %r1312, %r1395;
setp.lt.u32 %p289, %r1396, %r1394;
add.s32 %r1397, %r247, 15;
selp.b32 %r1398, %r1397, %r1393, %p289;
min.u32 %r1399, %r1396, %r1394;
shl.b32 %r1400, %r1274, 3;
mov.u32 %r1401, 2560;
sub.s32 %r1402, %r1401, %r1400;
setp.lt.u32 %p290, %r1402, %r1399;
selp.b32 %r1403, %r247, %r1398, %p290;
min.u32 %r1404, %r1402, %r1399;
sub.s32 %r1405, %r1268, %r1276;
shl.b32 %r1406, %r1405, 3;
add.s32 %r1407, %r1406, 2560;
setp.lt.u32 %p291, %r1407, %r1404;
or.pred %p292, %p291, %p290;
selp.b32 %r1408, 2, 1, %p292;
selp.b32 %r1409, %r1317, %r1403, %p291;
min.u32 %r1410, %r1407, %r1404;
sub.s32 %r1411, %r1271, %r1279;
shl.b32 %r1412, %r1411, 3;
add.s32 %r1413, %r1412, 2560;
setp.lt.u32 %p293, %r1413, %r1410;
selp.b32 %r1414, %r1323, %r1409, %p293;
min.u32 %r1415, %r1413, %r1410;
sub.s32 %r1416, %r1274, %r1282;
shl.b32 %r1417, %r1416, 3;
add.s32 %r1418, %r1417, 2560;
setp.lt.u32 %p294, %r1418, %r1415;
or.pred %p295, %p294, %p293;
selp.b32 %r1419, 2, %r1408, %p295;
selp.b32 %r1420, %r1328, %r1414, %p294;
min.u32 %r1421, %r1418, %r1415;
sub.s32 %r1422, %r1276, %r1285;
shl.b32 %r1423, %r1422, 3;
add.s32 %r1424, %r1423, 2560;
setp.lt.u32 %p296, %r1424, %r1421;
selp.b32 %r1425, %r1334, %r1420, %p296;
min.u32 %r1426, %r1424, %r1421;
sub.s32 %r1427, %r1279, %r1287;
shl.b32 %r1428, %r1427, 3;
add.s32 %r1429, %r1428, 2560;
setp.lt.u32 %p297, %r1429, %r1426;
or.pred %p298, %p297, %p296;
selp.b32 %r1430, 2, %r1419, %p298;
selp.b32 %r1431, %r1340, %r1425, %p297;
min.u32 %r1432, %r1429, %r1426;
sub.s32 %r1433, %r1282, %r1290;
shl.b32 %r1434, %r1433, 3;
add.s32 %r1435, %r1434, 2560;
setp.lt.u32 %p299, %r1435, %r1432;
selp.b32 %r1436, %r1346, %r1431, %p299;
min.u32 %r1437, %r1435, %r1432;
sub.s32 %r1438, %r1285, %r1293;
shl.b32 %r1439, %r1438, 3;
add.s32 %r1440, %r1439, 2560;
setp.lt.u32 %p300, %r1440, %r1437;
or.pred %p301, %p300, %p299;
selp.b32 %r1441, 2, %r1430, %p301;
selp.b32 %r1442, %r1351, %r1436, %p300;
min.u32 %r1443, %r1440, %r1437;
sub.s32 %r1444, %r1287, %r1296;
shl.b32 %r1445, %r1444, 3;
add.s32 %r1446, %r1445, 2560;
setp.lt.u32 %p302, %r1446, %r1443;
selp.b32 %r1447, %r1357, %r1442, %p302;
min.u32 %r1448, %r1446, %r1443;
sub.s32 %r1449, %r1290, %r1298;
shl.b32 %r1450, %r1449, 3;
add.s32 %r1451, %r1450, 2560;
setp.lt.u32 %p303, %r1451, %r1448;
or.pred %p304, %p303, %p302;
selp.b32 %r1452, 2, %r1441, %p304;
selp.b32 %r1453, %r1363, %r1447, %p303;
min.u32 %r1454, %r1451, %r1448;
sub.s32 %r1455, %r1293, %r1301;
shl.b32 %r1456, %r1455, 3;
add.s32 %r1457, %r1456, 2560;
setp.lt.u32 %p305, %r1457, %r1454;
selp.b32 %r1458, %r1369, %r1453, %p305;
min.u32 %r1459, %r1457, %r1454;
sub.s32 %r1460, %r1296, %r1304;
shl.b32 %r1461, %r1460, 3;
add.s32 %r1462, %r1461, 2560;
setp.lt.u32 %p306, %r1462, %r1459;
or.pred %p307, %p306, %p305;
selp.b32 %r1463, 2, %r1452, %p307;
selp.b32 %r1464, %r1374, %r1458, %p306;
min.u32 %r1465, %r1462, %r1459;
sub.s32 %r1466, %r1298, %r1307;
shl.b32 %r1467, %r1466, 3;
add.s32 %r1468, %r1467, 2560;
setp.lt.u32 %p308, %r1468, %r1465;
selp.b32 %r1469, %r1380, %r1464, %p308;
min.u32 %r1470, %r1468, %r1465;
sub.s32 %r1471, %r1301, %r1309;
shl.b32 %r1472, %r1471, 3;
add.s32 %r1473, %r1472, 2560;
setp.lt.u32 %p309, %r1473, %r1470;
or.pred %p310, %p309, %p308;
selp.b32 %r1474, 2, %r1463, %p310;
selp.b32 %r1475, %r1386, %r1469, %p309;
min.u32 %r1476, %r1473, %r1470;
shl.b32 %r1477, %r1285, 3;
mov.u32 %r1478, 2816;
sub.s32 %r1479, %r1478, %r1477;
setp.lt.u32 %p311, %r1479, %r1476;
selp.b32 %r1480, %r247, %r1475, %p311;
min.u32 %r1481, %r1479, %r1476;
sub.s32 %r1482, %r1268, %r1287;
shl.b32 %r1483, %r1482, 3;
add.s32 %r1484, %r1483, 2816;
setp.lt.u32 %p312, %r1484, %r1481;
or.pred %p313, %p312, %p311;
selp.b32 %r1485, 3, %r1474, %p313;
selp.b32 %r1486, %r1317, %r1480, %p312;
min.u32 %r1487, %r1484, %r1481;
sub.s32 %r1488, %r1271, %r1290;
shl.b32 %r1489, %r1488, 3;
add.s32 %r1490, %r1489, 2816;
setp.lt.u32 %p314, %r1490, %r1487;
selp.b32 %r1491, %r1323, %r1486, %p314;
min.u32 %r1492, %r1490, %r1487;
sub.s32 %r1493, %r1274, %r1293;
shl.b32 %r1494, %r1493, 3;
add.s32 %r1495, %r1494, 2816;
setp.lt.u32 %p315, %r1495, %r1492;
or.pred %p316, %p315, %p314;
selp.b32 %r1496, 3, %r1485, %p316;
selp.b32 %r1497, %r1328, %r1491, %p315;
min.u32 %r1498, %r1495, %r1492;
sub.s32 %r1499, %r1276, %r1296;
shl.b32 %r1500, %r1499, 3;
add.s32 %r1501, %r1500, 2816;
setp.lt.u32 %p317, %r1501, %r1498;
selp.b32 %r1502, %r1334, %r1497, %p317;
min.u32 %r1503, %r1501, %r1498;
sub.s32 %r1504, %r1279, %r1298;
shl.b32 %r1505, %r1504, 3;
add.s32 %r1506, %r1505, 2816;
setp.lt.u32 %p318, %r1506, %r1503;
or.pred %p319, %p318, %p317;
selp.b32 %r1507, 3, %r1496, %p319;
selp.b32 %r1508, %r1340, %r1502, %p318;
min.u32 %r1509, %r1506, %r1503;
sub.s32 %r1510, %r1282, %r1301;
shl.b32 %r1511, %r1510, 3;
add.s32 %r1512, %r1511, 2816;
setp.lt.u32 %p320, %r1512, %r1509;
selp.b32 %r1513, %r1346, %r1508, %p320;
min.u32 %r1514, %r1512, %r1509;
sub.s32 %r1515, %r1285, %r1304;
shl.b32 %r1516, %r1515, 3;
add.s32 %r1517, %r1516, 2816;
setp.lt.u32 %p321, %r1517, %r1514;
or.pred %p322, %p321, %p320;
selp.b32 %r1518, 3, %r1507, %p322;
selp.b32 %r1519, %r1351, %r1513, %p321;
min.u32 %r1520, %r1517, %r1514;
sub.s32 %r1521, %r1287, %r1307;
shl.b32 %r1522, %r1521, 3;
add.s32 %r1523, %r1522, 2816;
setp.lt.u32 %p323, %r1523, %r1520;
selp.b32 %r1524, %r1357, %r1519, %p323;
min.u32 %r1525, %r1523, %r1520;
sub.s32 %r1526, %r1290, %r1309;
shl.b32 %r1527, %r1526, 3;
add.s32 %r1528, %r1527, 2816;
setp.lt.u32 %p324, %r1528, %r1525;
or.pred %p325, %p324, %p323;
selp.b32 %r1529, 3, %r1518, %p325;
selp.b32 %r1530, %r1363, %r1524, %p324;
min.u32 %r1531, %r1528, %r1525;
shl.b32 %r1532, %r1307, 3;
mov.u32 %r1533, 3072;
sub.s32 %r1534, %r1533, %r1532;
setp.lt.u32 %p326, %r1534, %r1531;
selp.b32 %r1535, %r247, %r1530, %p326;
min.u32 %r1536, %r1534, %r1531;
sub.s32 %r1537, %r1268, %r1309;
shl.b32 %r1538, %r1537, 3;
add.s32 %r1539, %r1538, 3072;
setp.lt.u32 %p327, %r1539, %r1536;
or.pred %p328, %p327, %p326;
selp.b32 %r251, 4, %r1529, %p328;
selp.b32 %r250, %r1317, %r1535, %p327;
setp.ge.u32 %p329, %r6, %r9;
@%p329 bra $L__BB0_194;
mov.u32 %r1542, -1;
shl.b32 %r1543, %r1542, %r251;
not.b32 %r252, %r1543;
mov.u32 %r1767, 0;
mov.u32 %r1768, %r6;
mov.u32 %r1775, %r1767;
$L__BB0_186:
setp.gt.u32 %p330, %r1768, 2047;
@%p330 bra $L__BB0_193;
sub.s32 %r256, %r8, %r1767;
shr.u32 %r1545, %r256, 7;
add.s32 %r1546, %r1545, 1;
and.b32 %r257, %r1546, 3;
setp.eq.s32 %p331, %r257, 0;
mov.u32 %r1770, %r1768;
@%p331 bra $L__BB0_191;
shl.b32 %r1547, %r1768, 2;
add.s32 %r258, %r344, %r1547;
ld.shared.u32 %r1549, [%r258];
shr.u32 %r1550, %r1549, 23;
and.b32 %r1551, %r1550, 255;
sub.s32 %r1552, %r1551, %r250;
setp.ge.u32 %p332, %r1552, %r252;
selp.u32 %r1553, 1, 0, %p332;
add.s32 %r1775, %r1775, %r1553;
add.s32 %r1770, %r1768, 128;
setp.eq.s32 %p333, %r257, 1;
@%p333 bra $L__BB0_191;
ld.shared.u32 %r1554, [%r258+512];
shr.u32 %r1555, %r1554, 23;
and.b32 %r1556, %r1555, 255;
sub.s32 %r1557, %r1556, %r250;
setp.ge.u32 %p334, %r1557, %r252;
selp.u32 %r1558, 1, 0, %p334;
add.s32 %r1775, %r1775, %r1558;
add.s32 %r1770, %r1768, 256;
setp.eq.s32 %p335, %r257, 2;
@%p335 bra $L__BB0_191;
ld.shared.u32 %r1559, [%r258+1024];
shr.u32 %r1560, %r1559, 23;
and.b32 %r1561, %r1560, 255;
sub.s32 %r1562, %r1561, %r250;
setp.ge.u32 %p336, %r1562, %r252;
selp.u32 %r1563, 1, 0, %p336;
add.s32 %r1775, %r1775, %r1563;
add.s32 %r1770, %r1768, 384;
$L__BB0_191:
setp.lt.u32 %p337, %r256, 384;
@%p337 bra $L__BB0_193;
$L__BB0_192:
shl.b32 %r1564, %r1770, 2;
add.s32 %r1566, %r344, %r1564;
ld.shared.u32 %r1567, [%r1566];
shr.u32 %r1568, %r1567, 23;
and.b32 %r1569, %r1568, 255;
sub.s32 %r1570, %r1569, %r250;
setp.ge.u32 %p338, %r1570, %r252;
selp.u32 %r1571, 1, 0, %p338;
add.s32 %r1572, %r1775, %r1571;
ld.shared.u32 %r1573, [%r1566+512];
shr.u32 %r1574, %r1573, 23;
and.b32 %r1575, %r1574, 255;
sub.s32 %r1576, %r1575, %r250;
setp.ge.u32 %p339, %r1576, %r252;
selp.u32 %r1577, 1, 0, %p339;
add.s32 %r1578, %r1572, %r1577;
ld.shared.u32 %r1579, [%r1566+1024];
shr.u32 %r1580, %r1579, 23;
and.b32 %r1581, %r1580, 255;
sub.s32 %r1582, %r1581, %r250;
setp.ge.u32 %p340, %r1582, %r252;
selp.u32 %r1583, 1, 0, %p340;
add.s32 %r1584, %r1578, %r1583;
ld.shared.u32 %r1585, [%r1566+1536];
shr.u32 %r1586, %r1585, 23;
and.b32 %r1587, %r1586, 255;
sub.s32 %r1588, %r1587, %r250;
setp.ge.u32 %p341, %r1588, %r252;
selp.u32 %r1589, 1, 0, %p341;
add.s32 %r1775, %r1584, %r1589;
add.s32 %r1770, %r1770, 512;
setp.lt.u32 %p342, %r1770, 2048;
@%p342 bra $L__BB0_192;
$L__BB0_193:
add.s32 %r1768, %r1768, 1;
setp.lt.u32 %p343, %r1768, %r9;
add.s32 %r1767, %r1767, 1;
@%p343 bra $L__BB0_186;
$L__BB0_194:
shl.b32 %r276, %r251, 5;
add.s32 %r1590, %r276, 769;
cvt.u64.u32 %rd395, %r1590;
cvt.u64.u32 %rd125, %r1775;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd125;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd396, [retval0+0];
ld.param.b64 %rd397, [retval0+8];
}
add.s64 %rd398, %rd397, 7;
shr.u64 %rd399, %rd398, 3;
add.s64 %rd508, %rd399, %rd395;
setp.gt.u64 %p344, %rd508, %rd13;
@%p344 bra $L__BB0_227;
setp.ne.s32 %p345, %r1, 0;
@%p345 bra $L__BB0_197;
shl.b32 %r1591, %r250, 8;
or.b32 %r1592, %r1591, %r251;
cvt.u64.u32 %rd400, %r1592;
st.shared.u64 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+8192], %rd400;
$L__BB0_197:
add.s32 %r277, %r276, 768;
add.s32 %r278, %r251, 24;
setp.ge.u32 %p346, %r1, %r277;
@%p346 bra $L__BB0_202;
mov.u32 %r1593, -1;
shl.b32 %r1594, %r1593, %r251;
not.b32 %r279, %r1594;
mov.u32 %r1777, %r1;
$L__BB0_199:
shl.b32 %r1595, %r1777, 6;
div.u32 %r1779, %r1595, %r278;
shl.b32 %r1596, %r1779, 2;
add.s32 %r1598, %r344, %r1596;
ld.shared.u32 %r1599, [%r1598];
shr.u32 %r1600, %r1599, 23;
and.b32 %r1601, %r1600, 255;
sub.s32 %r1602, %r1601, %r250;
min.u32 %r1603, %r1602, %r279;
shr.u32 %r1604, %r1599, 31;
cvt.u64.u32 %rd401, %r1604;
mul.wide.u32 %rd402, %r1603, 2;
or.b64 %rd403, %rd402, %rd401;
shl.b64 %rd404, %rd403, 23;
and.b32 %r1605, %r1599, 8388607;
cvt.u64.u32 %rd405, %r1605;
or.b64 %rd406, %rd404, %rd405;
mul.lo.s32 %r1606, %r1779, %r278;
sub.s32 %r1607, %r1595, %r1606;
shr.u64 %rd507, %rd406, %r1607;
add.s32 %r1608, %r1606, %r278;
sub.s32 %r1778, %r1608, %r1595;
setp.gt.u32 %p347, %r1778, 63;
@%p347 bra $L__BB0_201;
$L__BB0_200:
add.s32 %r285, %r1779, 1;
shl.b32 %r1609, %r1779, 2;
add.s32 %r1611, %r344, %r1609;
ld.shared.u32 %r1612, [%r1611+4];
shr.u32 %r1613, %r1612, 23;
and.b32 %r1614, %r1613, 255;
sub.s32 %r1615, %r1614, %r250;
min.u32 %r1616, %r1615, %r279;
shr.u32 %r1617, %r1612, 31;
cvt.u64.u32 %rd407, %r1617;
mul.wide.u32 %rd408, %r1616, 2;
or.b64 %rd409, %rd408, %rd407;
shl.b64 %rd410, %rd409, 23;
and.b32 %r1618, %r1612, 8388607;
cvt.u64.u32 %rd411, %r1618;
or.b64 %rd412, %rd410, %rd411;
shl.b64 %rd413, %rd412, %r1778;
or.b64 %rd507, %rd413, %rd507;
add.s32 %r1778, %r1778, %r278;
setp.lt.u32 %p348, %r1778, 64;
mov.u32 %r1779, %r285;
@%p348 bra $L__BB0_200;
$L__BB0_201:
shl.b32 %r1619, %r1777, 3;
add.s32 %r1621, %r344, %r1619;
st.shared.u64 [%r1621+8200], %rd507;
add.s32 %r1777, %r1777, %r2;
setp.lt.u32 %p349, %r1777, %r277;
@%p349 bra $L__BB0_199;
$L__BB0_202:
setp.ge.u32 %p380, %r6, %r9;
shl.b32 %r1622, %r276, 3;
add.s32 %r1624, %r344, %r1622;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd125;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd414, [retval0+0];
ld.param.b64 %rd415, [retval0+8];
}
cvt.u32.u64 %r1625, %rd414;
add.s32 %r1626, %r1624, %r1625;
add.s32 %r1792, %r1626, 14344;
@%p380 bra $L__BB0_227;
mov.u32 %r1628, -1;
shl.b32 %r1629, %r1628, %r251;
not.b32 %r289, %r1629;
mov.u32 %r1780, 0;
mov.u32 %r1781, %r6;
$L__BB0_204:
setp.gt.u32 %p351, %r1781, 2047;
@%p351 bra $L__BB0_226;
sub.s32 %r293, %r8, %r1780;
shr.u32 %r1631, %r293, 7;
add.s32 %r1632, %r1631, 1;
and.b32 %r294, %r1632, 3;
setp.eq.s32 %p352, %r294, 0;
mov.u32 %r1786, %r1781;
@%p352 bra $L__BB0_215;
shl.b32 %r1633, %r1781, 2;
add.s32 %r295, %r344, %r1633;
ld.shared.u32 %r1635, [%r295];
shr.u32 %r296, %r1635, 23;
and.b32 %r1636, %r296, 255;
sub.s32 %r1637, %r1636, %r250;
setp.lt.u32 %p353, %r1637, %r289;
@%p353 bra $L__BB0_208;
add.s32 %r297, %r1792, 1;
st.shared.u8 [%r1792], %r296;
mov.u32 %r1792, %r297;
$L__BB0_208:
add.s32 %r1786, %r1781, 128;
setp.eq.s32 %p354, %r294, 1;
@%p354 bra $L__BB0_215;
ld.shared.u32 %r1638, [%r295+512];
shr.u32 %r300, %r1638, 23;
and.b32 %r1639, %r300, 255;
sub.s32 %r1640, %r1639, %r250;
setp.lt.u32 %p355, %r1640, %r289;
@%p355 bra $L__BB0_211;
add.s32 %r301, %r1792, 1;
st.shared.u8 [%r1792], %r300;
mov.u32 %r1792, %r301;
$L__BB0_211:
add.s32 %r1786, %r1781, 256;
setp.eq.s32 %p356, %r294, 2;
@%p356 bra $L__BB0_215;
ld.shared.u32 %r1641, [%r295+1024];
shr.u32 %r304, %r1641, 23;
and.b32 %r1642, %r304, 255;
sub.s32 %r1643, %r1642, %r250;
setp.lt.u32 %p357, %r1643, %r289;
@%p357 bra $L__BB0_214;
add.s32 %r305, %r1792, 1;
st.shared.u8 [%r1792], %r304;
mov.u32 %r1792, %r305;
$L__BB0_214:
add.s32 %r1786, %r1781, 384;
$L__BB0_215:
setp.lt.u32 %p358, %r293, 384;
@%p358 bra $L__BB0_226;
shl.b32 %r1644, %r1786, 2;
add.s32 %r1791, %r344, %r1644;
$L__BB0_217:
ld.shared.u32 %r1646, [%r1791];
shr.u32 %r315, %r1646, 23;
and.b32 %r1647, %r315, 255;
sub.s32 %r1648, %r1647, %r250;
setp.lt.u32 %p359, %r1648, %r289;
@%p359 bra $L__BB0_219;
add.s32 %r316, %r1792, 1;
st.shared.u8 [%r1792], %r315;
mov.u32 %r1792, %r316;
$L__BB0_219:
ld.shared.u32 %r1649, [%r1791+512];
shr.u32 %r318, %r1649, 23;
and.b32 %r1650, %r318, 255;
sub.s32 %r1651, %r1650, %r250;
setp.lt.u32 %p360, %r1651, %r289;
@%p360 bra $L__BB0_221;
add.s32 %r319, %r1792, 1;
st.shared.u8 [%r1792], %r318;
mov.u32 %r1792, %r319;
$L__BB0_221:
ld.shared.u32 %r1652, [%r1791+1024];
shr.u32 %r321, %r1652, 23;
and.b32 %r1653, %r321, 255;
sub.s32 %r1654, %r1653, %r250;
setp.lt.u32 %p361, %r1654, %r289;
@%p361 bra $L__BB0_223;
add.s32 %r322, %r1792, 1;
st.shared.u8 [%r1792], %r321;
mov.u32 %r1792, %r322;
$L__BB0_223:
ld.shared.u32 %r1655, [%r1791+1536];
shr.u32 %r324, %r1655, 23;
and.b32 %r1656, %r324, 255;
sub.s32 %r1657, %r1656, %r250;
setp.lt.u32 %p362, %r1657, %r289;
@%p362 bra $L__BB0_225;
add.s32 %r325, %r1792, 1;
st.shared.u8 [%r1792], %r324;
mov.u32 %r1792, %r325;
$L__BB0_225:
add.s32 %r1791, %r1791, 2048;
add.s32 %r1786, %r1786, 512;
setp.lt.u32 %p363, %r1786, 2048;
@%p363 bra $L__BB0_217;
$L__BB0_226:
add.s32 %r1781, %r1781, 1;
setp.lt.u32 %p364, %r1781, %r9;
add.s32 %r1780, %r1780, 1;
@%p364 bra $L__BB0_204;
$L__BB0_227:
setp.eq.s64 %p378, %rd145, 0;
add.s64 %rd132, %rd108, %rd508;
@%p378 bra $L__BB0_235;
setp.gt.u32 %p366, %r1, 1023;
mov.u16 %rs131, 0;
@%p366 bra $L__BB0_232;
mov.u32 %r1797, %r1;
$L__BB0_230:
shl.b32 %r1658, %r1797, 3;
and.b32 %r1659, %r1658, 8;
add.s32 %r1661, %r344, %r1659;
ld.shared.u64 %rd133, [%r1661];
add.s32 %r1662, %r344, %r1658;
ld.shared.u64 %rd134, [%r1662];
add.s32 %r1797, %r1797, %r2;
setp.lt.u32 %p367, %r1797, 1024;
setp.eq.s64 %p368, %rd134, %rd133;
and.pred %p369, %p367, %p368;
@%p369 bra $L__BB0_230;
setp.ne.s64 %p370, %rd134, %rd133;
selp.u16 %rs131, 1, 0, %p370;
$L__BB0_232:
cvt.u64.u16 %rd416, %rs131;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 2;
.param .b64 param1;
st.param.b64 [param1+0], %rd416;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd135, [retval0+0];
ld.param.b64 %rd136, [retval0+8];
}
setp.ne.s32 %p371, %r1, 0;
@%p371 bra $L__BB0_234;
ld.param.u64 %rd450, [ferry_encode_blocks_param_0];
shl.b64 %rd449, %rd453, 13;
add.s64 %rd448, %rd449, %rd442;
and.b64 %rd447, %rd448, -8192;
sub.s64 %rd446, %rd443, %rd447;
min.u64 %rd445, %rd446, 8192;
setp.eq.s64 %p372, %rd136, 0;
max.u64 %rd417, %rd132, 4;
and.b64 %rd418, %rd445, 7;
setp.ne.s64 %p373, %rd418, 0;
selp.u64 %rd419, 1, 0, %p373;
shr.u64 %rd420, %rd445, 3;
add.s64 %rd421, %rd420, %rd419;
setp.lt.u64 %p374, %rd417, %rd421;
shl.b64 %rd422, %rd417, 3;
selp.b64 %rd423, %rd422, %rd445, %p374;
selp.b64 %rd424, 1, %rd423, %p372;
and.b64 %rd425, %rd424, 15;
setp.ne.s64 %p375, %rd425, 0;
selp.u32 %r1663, 1, 0, %p375;
mul.wide.u32 %rd426, %r1663, 16;
add.s64 %rd427, %rd426, %rd424;
cvt.u32.u64 %r1664, %rd427;
and.b32 %r1665, %r1664, -16;
st.shared.u32 [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+16400], %r1665;
$L__BB0_234:
mov.u32 %r1670, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r1670;
cvta.shared.u64 %rd451, %tmp; }
bar.sync 0;
shl.b64 %rd428, %rd453, 2;
add.s64 %rd429, %rd145, %rd428;
add.s64 %rd431, %rd451, 16400;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd431;
.param .b64 param1;
st.param.b64 [param1+0], %rd429;
.param .b32 param2;
st.param.b32 [param2+0], 4;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bra.uni $L__BB0_237;
$L__BB0_235:
mov.u32 %r1671, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r1671;
cvta.shared.u64 %rd452, %tmp; }
bar.sync 0;
ld.shared.u64 %rd432, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb1EEEvRKNS0_16codec_descriptorEE3own+16384];
sub.s64 %rd433, %rd432, %rd144;
add.s64 %rd434, %rd142, %rd433;
add.s64 %rd436, %rd452, 8192;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd436;
.param .b64 param1;
st.param.b64 [param1+0], %rd434;
.param .b32 param2;
st.param.b32 [param2+0], %r15;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
$L__BB0_237:
bar.sync 0;
add.s64 %rd453, %rd453, %rd7;
setp.lt.u64 %p376, %rd453, %rd3;
@%p376 bra $L__BB0_2;
$L__BB0_238:
ret;
}
.visible .entry ferry_decode_blocks(
.param .align 8 .b8 ferry_decode_blocks_param_0[72]
)
.maxntid 128, 1, 1
{
.reg .pred %p<177>;
.reg .b32 %r<1505>;
.reg .b64 %rd<533>;
.shared .align 16 .b8 _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own[16416];
mov.u64 %rd192, 1;
ld.param.v2.u32 {%r465, %r466}, [ferry_decode_blocks_param_0+64];
ld.param.u64 %rd185, [ferry_decode_blocks_param_0+8];
ld.param.u64 %rd184, [ferry_decode_blocks_param_0];
mov.u32 %r467, %ctaid.x;
cvt.u64.u32 %rd483, %r467;
add.s64 %rd193, %rd185, -1;
shr.u64 %rd194, %rd193, 13;
shr.u64 %rd195, %rd184, 13;
sub.s64 %rd196, %rd192, %rd195;
add.s64 %rd197, %rd196, %rd194;
setp.le.u64 %p1, %rd197, %rd483;
@%p1 bra $L__BB1_267;
mov.u32 %r468, %ntid.x;
mov.u32 %r469, 128;
div.u32 %r470, %r469, %r468;
mov.u32 %r471, %tid.x;
mul.lo.s32 %r2, %r471, %r470;
add.s32 %r3, %r2, %r470;
$L__BB1_2:
.pragma "nounroll";
ld.param.u64 %rd477, [ferry_decode_blocks_param_0+32];
ld.param.u64 %rd476, [ferry_decode_blocks_param_0+48];
ld.param.u64 %rd475, [ferry_decode_blocks_param_0+40];
ld.param.u64 %rd474, [ferry_decode_blocks_param_0+16];
shl.b64 %rd198, %rd483, 13;
add.s64 %rd199, %rd198, %rd184;
and.b64 %rd10, %rd199, -8192;
sub.s64 %rd200, %rd474, %rd10;
min.u64 %rd201, %rd200, 8192;
cvt.u32.u64 %r4, %rd201;
shl.b64 %rd202, %rd483, 3;
add.s64 %rd203, %rd475, %rd202;
mov.u32 %r472, _ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own;
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r472;
cvta.shared.u64 %rd204, %tmp; }
add.s64 %rd205, %rd204, 16384;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd203;
.param .b64 param1;
st.param.b64 [param1+0], %rd205;
.param .b32 param2;
st.param.b32 [param2+0], 16;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bar.sync 0;
ld.shared.v2.u64 {%rd206, %rd207}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+16384];
sub.s64 %rd210, %rd207, %rd206;
cvt.u32.u64 %r5, %rd210;
sub.s64 %rd211, %rd206, %rd476;
add.s64 %rd212, %rd477, %rd211;
setp.gt.u32 %p2, %r4, %r5;
add.s64 %rd213, %rd204, 8192;
selp.b64 %rd214, %rd213, %rd204, %p2;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd212;
.param .b64 param1;
st.param.b64 [param1+0], %rd214;
.param .b32 param2;
st.param.b32 [param2+0], %r5;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bar.sync 0;
setp.eq.s32 %p3, %r5, 16;
and.pred %p4, %p2, %p3;
@%p4 bra $L__BB1_263;
bra.uni $L__BB1_3;
$L__BB1_263:
setp.gt.u32 %p173, %r471, 1023;
@%p173 bra $L__BB1_266;
mov.u32 %r1504, %r471;
$L__BB1_265:
shl.b32 %r1115, %r1504, 3;
and.b32 %r1116, %r1115, 8;
add.s32 %r1118, %r472, %r1116;
ld.shared.u64 %rd449, [%r1118+8192];
add.s32 %r1119, %r472, %r1115;
st.shared.u64 [%r1119], %rd449;
add.s32 %r1504, %r1504, %r468;
setp.lt.u32 %p174, %r1504, 1024;
@%p174 bra $L__BB1_265;
bra.uni $L__BB1_266;
$L__BB1_3:
setp.le.u32 %p5, %r4, %r5;
@%p5 bra $L__BB1_266;
setp.gt.s32 %p6, %r465, 2;
@%p6 bra $L__BB1_16;
bra.uni $L__BB1_5;
$L__BB1_16:
setp.gt.s32 %p7, %r465, 4;
@%p7 bra $L__BB1_19;
setp.eq.s32 %p10, %r465, 3;
@%p10 bra $L__BB1_23;
setp.eq.s32 %p11, %r465, 4;
@%p11 bra $L__BB1_31;
bra.uni $L__BB1_266;
$L__BB1_5:
setp.eq.s32 %p12, %r465, 0;
@%p12 bra $L__BB1_258;
setp.eq.s32 %p13, %r465, 1;
@%p13 bra $L__BB1_253;
setp.eq.s32 %p14, %r465, 2;
@%p14 bra $L__BB1_8;
bra.uni $L__BB1_266;
$L__BB1_8:
mov.u32 %r1394, %tid.x;
setp.gt.u32 %p15, %r1394, 2047;
@%p15 bra $L__BB1_13;
ld.shared.v2.u64 {%rd215, %rd216}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
cvt.u32.u64 %r6, %rd216;
mov.u64 %rd218, -1;
shl.b64 %rd219, %rd218, %r6;
xor.b64 %rd11, %rd219, 4294967295;
$L__BB1_10:
mul.lo.s32 %r474, %r1394, %r6;
and.b32 %r10, %r474, 63;
shr.u32 %r475, %r474, 3;
and.b32 %r476, %r475, 536870904;
add.s32 %r478, %r472, %r476;
ld.shared.u64 %rd220, [%r478+8208];
shr.u64 %rd484, %rd220, %r10;
add.s32 %r479, %r10, %r6;
setp.lt.u32 %p16, %r479, 65;
@%p16 bra $L__BB1_12;
mov.u32 %r480, 64;
sub.s32 %r481, %r480, %r10;
add.s32 %r1126, %r478, 8208;
ld.shared.u64 %rd221, [%r1126+8];
shl.b64 %rd222, %rd221, %r481;
or.b64 %rd484, %rd222, %rd484;
$L__BB1_12:
and.b64 %rd223, %rd484, %rd11;
add.s64 %rd224, %rd223, %rd215;
shl.b32 %r482, %r1394, 2;
add.s32 %r484, %r472, %r482;
st.shared.u32 [%r484], %rd224;
add.s32 %r1394, %r1394, %r468;
setp.lt.u32 %p17, %r1394, 2048;
@%p17 bra $L__BB1_10;
$L__BB1_13:
setp.gt.s32 %p18, %r465, 4;
@%p18 bra $L__BB1_21;
setp.eq.s32 %p21, %r465, 3;
@%p21 bra $L__BB1_23;
setp.eq.s32 %p22, %r465, 4;
@%p22 bra $L__BB1_31;
bra.uni $L__BB1_266;
$L__BB1_19:
setp.eq.s32 %p8, %r465, 5;
@%p8 bra $L__BB1_106;
setp.eq.s32 %p9, %r465, 6;
@%p9 bra $L__BB1_180;
bra.uni $L__BB1_266;
$L__BB1_23:
mov.u32 %r1395, %tid.x;
setp.gt.u32 %p23, %r1395, 1023;
@%p23 bra $L__BB1_28;
ld.shared.v2.u64 {%rd225, %rd226}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
cvt.u32.u64 %r13, %rd226;
mov.u64 %rd228, -1;
shl.b64 %rd229, %rd228, %r13;
not.b64 %rd16, %rd229;
$L__BB1_25:
mul.lo.s32 %r486, %r1395, %r13;
and.b32 %r17, %r486, 63;
shr.u32 %r487, %r486, 3;
and.b32 %r488, %r487, 536870904;
add.s32 %r490, %r472, %r488;
ld.shared.u64 %rd230, [%r490+8208];
shr.u64 %rd485, %rd230, %r17;
add.s32 %r491, %r17, %r13;
setp.lt.u32 %p24, %r491, 65;
@%p24 bra $L__BB1_27;
mov.u32 %r492, 64;
sub.s32 %r493, %r492, %r17;
add.s32 %r1127, %r490, 8208;
ld.shared.u64 %rd231, [%r1127+8];
shl.b64 %rd232, %rd231, %r493;
or.b64 %rd485, %rd232, %rd485;
$L__BB1_27:
and.b64 %rd233, %rd485, %rd16;
add.s64 %rd234, %rd233, %rd225;
shl.b32 %r494, %r1395, 3;
add.s32 %r496, %r472, %r494;
st.shared.u64 [%r496], %rd234;
add.s32 %r1395, %r1395, %r468;
setp.lt.u32 %p25, %r1395, 1024;
@%p25 bra $L__BB1_25;
$L__BB1_28:
setp.eq.s32 %p26, %r465, 6;
@%p26 bra $L__BB1_180;
setp.eq.s32 %p27, %r465, 5;
@%p27 bra $L__BB1_106;
setp.ne.s32 %p28, %r465, 4;
@%p28 bra $L__BB1_266;
$L__BB1_31:
mov.u32 %r498, %tid.x;
add.s32 %r499, %r498, 1;
setp.eq.s32 %p29, %r499, %r468;
ld.shared.u64 %rd21, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
shr.u64 %rd236, %rd21, 8;
cvt.u32.u64 %r20, %rd236;
mov.u64 %rd493, 0;
@%p29 bra $L__BB1_58;
setp.ge.u32 %p30, %r2, %r3;
mov.u32 %r1408, 0;
@%p30 bra $L__BB1_57;
cvt.u32.u64 %r503, %rd21;
and.b32 %r504, %r503, 255;
add.s32 %r505, %r504, 8;
mov.u64 %rd237, -1;
shl.b64 %rd238, %rd237, %r505;
xor.b64 %rd22, %rd238, -256;
mov.u32 %r506, -1;
shl.b32 %r507, %r506, %r504;
not.b32 %r508, %r507;
cvt.u64.u32 %rd23, %r508;
mov.u32 %r1396, 0;
mov.u32 %r1397, %r2;
mov.u32 %r1408, %r1396;
$L__BB1_34:
setp.gt.u32 %p31, %r1397, 4095;
@%p31 bra $L__BB1_56;
mov.u32 %r510, 4095;
sub.s32 %r511, %r510, %r2;
sub.s32 %r24, %r511, %r1396;
shr.u32 %r512, %r24, 7;
add.s32 %r513, %r512, 1;
and.b32 %r25, %r513, 3;
setp.eq.s32 %p32, %r25, 0;
mov.u32 %r1399, %r1397;
@%p32 bra $L__BB1_45;
cvt.u32.u64 %r1232, %rd21;
and.b32 %r1231, %r1232, 255;
add.s32 %r1230, %r1231, 8;
mul.lo.s32 %r26, %r1397, %r1230;
and.b32 %r27, %r26, 63;
shr.u32 %r517, %r26, 3;
and.b32 %r518, %r517, 536870904;
add.s32 %r520, %r472, %r518;
ld.shared.u64 %rd239, [%r520+8200];
shr.u64 %rd486, %rd239, %r27;
add.s32 %r521, %r27, %r1230;
setp.lt.u32 %p33, %r521, 65;
@%p33 bra $L__BB1_38;
mov.u32 %r522, 64;
sub.s32 %r523, %r522, %r27;
add.s32 %r1128, %r520, 8200;
ld.shared.u64 %rd240, [%r1128+8];
shl.b64 %rd241, %rd240, %r523;
or.b64 %rd486, %rd241, %rd486;
$L__BB1_38:
and.b64 %rd242, %rd486, %rd22;
shr.u64 %rd243, %rd242, 8;
setp.eq.s64 %p34, %rd243, %rd23;
selp.u32 %r524, 1, 0, %p34;
add.s32 %r1408, %r1408, %r524;
add.s32 %r1399, %r1397, 128;
setp.eq.s32 %p35, %r25, 1;
@%p35 bra $L__BB1_45;
cvt.u32.u64 %r1226, %rd21;
and.b32 %r1225, %r1226, 255;
add.s32 %r1224, %r1225, 8;
mul.lo.s32 %r1223, %r1397, %r1224;
shl.b32 %r31, %r1224, 7;
add.s32 %r32, %r1223, %r31;
and.b32 %r33, %r32, 63;
shr.u32 %r528, %r32, 3;
and.b32 %r529, %r528, 536870904;
add.s32 %r531, %r472, %r529;
ld.shared.u64 %rd244, [%r531+8200];
shr.u64 %rd487, %rd244, %r33;
add.s32 %r532, %r33, %r1224;
setp.lt.u32 %p36, %r532, 65;
@%p36 bra $L__BB1_41;
mov.u32 %r533, 64;
sub.s32 %r534, %r533, %r33;
add.s32 %r1129, %r531, 8200;
ld.shared.u64 %rd245, [%r1129+8];
shl.b64 %rd246, %rd245, %r534;
or.b64 %rd487, %rd246, %rd487;
$L__BB1_41:
and.b64 %rd247, %rd487, %rd22;
shr.u64 %rd248, %rd247, 8;
setp.eq.s64 %p37, %rd248, %rd23;
selp.u32 %r535, 1, 0, %p37;
add.s32 %r1408, %r1408, %r535;
add.s32 %r1399, %r1397, 256;
setp.eq.s32 %p38, %r25, 2;
@%p38 bra $L__BB1_45;
shl.b32 %r1239, %r1224, 7;
cvt.u32.u64 %r1238, %rd21;
and.b32 %r1237, %r1238, 255;
add.s32 %r1236, %r1237, 8;
shl.b32 %r1235, %r1236, 7;
mul.lo.s32 %r1234, %r1397, %r1236;
add.s32 %r1233, %r1234, %r1235;
cvt.u32.u64 %r1218, %rd21;
and.b32 %r1217, %r1218, 255;
add.s32 %r536, %r1233, %r1235;
and.b32 %r37, %r536, 63;
shr.u32 %r537, %r536, 3;
and.b32 %r538, %r537, 536870904;
add.s32 %r540, %r472, %r538;
ld.shared.u64 %rd249, [%r540+8200];
shr.u64 %rd488, %rd249, %r37;
add.s32 %r543, %r37, %r1217;
add.s32 %r544, %r543, 8;
setp.lt.u32 %p39, %r544, 65;
@%p39 bra $L__BB1_44;
mov.u32 %r545, 64;
sub.s32 %r546, %r545, %r37;
add.s32 %r1130, %r540, 8200;
ld.shared.u64 %rd250, [%r1130+8];
shl.b64 %rd251, %rd250, %r546;
or.b64 %rd488, %rd251, %rd488;
$L__BB1_44:
and.b64 %rd252, %rd488, %rd22;
shr.u64 %rd253, %rd252, 8;
setp.eq.s64 %p40, %rd253, %rd23;
selp.u32 %r547, 1, 0, %p40;
add.s32 %r1408, %r1408, %r547;
add.s32 %r1399, %r1397, 384;
$L__BB1_45:
setp.lt.u32 %p41, %r24, 384;
@%p41 bra $L__BB1_56;
cvt.u32.u64 %r1229, %rd21;
and.b32 %r1228, %r1229, 255;
add.s32 %r1227, %r1228, 8;
cvt.u32.u64 %r1221, %rd21;
cvt.u32.u64 %r1220, %rd21;
and.b32 %r1219, %r1220, 255;
add.s32 %r549, %r1220, 8;
mul.lo.s32 %r550, %r549, %r1399;
and.b32 %r44, %r550, 63;
add.s32 %r45, %r44, %r1227;
mul.lo.s32 %r1402, %r1227, %r1399;
shl.b32 %r553, %r1220, 7;
and.b32 %r554, %r553, 32640;
add.s32 %r555, %r554, %r1402;
add.s32 %r1405, %r555, 1024;
shl.b32 %r556, %r1220, 8;
and.b32 %r557, %r556, 65280;
add.s32 %r558, %r557, %r1402;
add.s32 %r1404, %r558, 2048;
mad.lo.s32 %r559, %r1219, 384, %r1402;
add.s32 %r1403, %r559, 3072;
$L__BB1_47:
shr.u32 %r560, %r1402, 3;
and.b32 %r561, %r560, 536870904;
add.s32 %r563, %r472, %r561;
ld.shared.u64 %rd254, [%r563+8200];
shr.u64 %rd489, %rd254, %r44;
setp.lt.u32 %p42, %r45, 65;
@%p42 bra $L__BB1_49;
mov.u32 %r564, 64;
sub.s32 %r565, %r564, %r44;
add.s32 %r1131, %r563, 8200;
ld.shared.u64 %rd255, [%r1131+8];
shl.b64 %rd256, %rd255, %r565;
or.b64 %rd489, %rd256, %rd489;
$L__BB1_49:
and.b64 %rd257, %rd489, %rd22;
shr.u64 %rd258, %rd257, 8;
setp.eq.s64 %p43, %rd258, %rd23;
selp.u32 %r566, 1, 0, %p43;
add.s32 %r57, %r1408, %r566;
shr.u32 %r567, %r1405, 3;
and.b32 %r568, %r567, 536870904;
add.s32 %r570, %r472, %r568;
ld.shared.u64 %rd259, [%r570+8200];
shr.u64 %rd490, %rd259, %r44;
@%p42 bra $L__BB1_51;
mov.u32 %r571, 64;
sub.s32 %r572, %r571, %r44;
add.s32 %r1132, %r570, 8200;
ld.shared.u64 %rd260, [%r1132+8];
shl.b64 %rd261, %rd260, %r572;
or.b64 %rd490, %rd261, %rd490;
$L__BB1_51:
and.b64 %rd262, %rd490, %rd22;
shr.u64 %rd263, %rd262, 8;
setp.eq.s64 %p45, %rd263, %rd23;
selp.u32 %r573, 1, 0, %p45;
add.s32 %r59, %r57, %r573;
shr.u32 %r574, %r1404, 3;
and.b32 %r575, %r574, 536870904;
add.s32 %r577, %r472, %r575;
ld.shared.u64 %rd264, [%r577+8200];
shr.u64 %rd491, %rd264, %r44;
@%p42 bra $L__BB1_53;
mov.u32 %r578, 64;
sub.s32 %r579, %r578, %r44;
add.s32 %r1133, %r577, 8200;
ld.shared.u64 %rd265, [%r1133+8];
shl.b64 %rd266, %rd265, %r579;
or.b64 %rd491, %rd266, %rd491;
$L__BB1_53:
and.b64 %rd267, %rd491, %rd22;
shr.u64 %rd268, %rd267, 8;
setp.eq.s64 %p47, %rd268, %rd23;
selp.u32 %r580, 1, 0, %p47;
add.s32 %r61, %r59, %r580;
shr.u32 %r581, %r1403, 3;
and.b32 %r582, %r581, 536870904;
add.s32 %r584, %r472, %r582;
ld.shared.u64 %rd269, [%r584+8200];
shr.u64 %rd492, %rd269, %r44;
@%p42 bra $L__BB1_55;
mov.u32 %r585, 64;
sub.s32 %r586, %r585, %r44;
add.s32 %r1134, %r584, 8200;
ld.shared.u64 %rd270, [%r1134+8];
shl.b64 %rd271, %rd270, %r586;
or.b64 %rd492, %rd271, %rd492;
$L__BB1_55:
cvt.u32.u64 %r1222, %rd21;
and.b64 %rd272, %rd492, %rd22;
shr.u64 %rd273, %rd272, 8;
setp.eq.s64 %p49, %rd273, %rd23;
selp.u32 %r587, 1, 0, %p49;
add.s32 %r1408, %r61, %r587;
shl.b32 %r589, %r1222, 9;
and.b32 %r590, %r589, 130560;
add.s32 %r591, %r590, 4096;
add.s32 %r1405, %r1405, %r591;
add.s32 %r1404, %r1404, %r591;
add.s32 %r1403, %r1403, %r591;
add.s32 %r1402, %r1402, %r591;
add.s32 %r1399, %r1399, 512;
setp.lt.u32 %p50, %r1399, 4096;
@%p50 bra $L__BB1_47;
$L__BB1_56:
add.s32 %r1397, %r1397, 1;
setp.lt.u32 %p51, %r1397, %r3;
add.s32 %r1396, %r1396, 1;
@%p51 bra $L__BB1_34;
$L__BB1_57:
cvt.u64.u32 %rd493, %r1408;
$L__BB1_58:
cvt.u32.u64 %r592, %rd21;
shl.b32 %r593, %r592, 9;
and.b32 %r594, %r593, 130560;
add.s32 %r596, %r472, %r594;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd493;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd274, [retval0+0];
ld.param.b64 %rd275, [retval0+8];
}
cvt.u32.u64 %r597, %rd274;
add.s32 %r598, %r596, %r597;
add.s32 %r1423, %r598, 12296;
setp.ge.u32 %p52, %r2, %r3;
@%p52 bra $L__BB1_104;
and.b32 %r601, %r592, 255;
add.s32 %r74, %r601, 8;
mov.u64 %rd276, -1;
shl.b64 %rd277, %rd276, %r74;
xor.b64 %rd47, %rd277, 4294967295;
mov.u32 %r602, -1;
shl.b32 %r603, %r602, %r601;
not.b32 %r75, %r603;
mov.u32 %r1410, 0;
mov.u32 %r1411, %r2;
$L__BB1_60:
setp.gt.u32 %p53, %r1411, 4095;
@%p53 bra $L__BB1_103;
mov.u32 %r605, 4095;
sub.s32 %r606, %r605, %r2;
sub.s32 %r80, %r606, %r1410;
shr.u32 %r607, %r80, 7;
add.s32 %r608, %r607, 1;
and.b32 %r81, %r608, 3;
setp.eq.s32 %p54, %r81, 0;
mov.u32 %r1419, %r1411;
@%p54 bra $L__BB1_80;
cvt.u32.u64 %r1248, %rd21;
and.b32 %r1247, %r1248, 255;
add.s32 %r1246, %r1247, 8;
mul.lo.s32 %r82, %r1411, %r1246;
and.b32 %r83, %r82, 63;
shr.u32 %r609, %r82, 3;
and.b32 %r610, %r609, 536870904;
add.s32 %r612, %r472, %r610;
ld.shared.u64 %rd278, [%r612+8200];
shr.u64 %rd494, %rd278, %r83;
add.s32 %r613, %r83, %r1246;
setp.lt.u32 %p55, %r613, 65;
@%p55 bra $L__BB1_64;
mov.u32 %r614, 64;
sub.s32 %r615, %r614, %r83;
add.s32 %r1135, %r612, 8200;
ld.shared.u64 %rd279, [%r1135+8];
shl.b64 %rd280, %rd279, %r615;
or.b64 %rd494, %rd280, %rd494;
$L__BB1_64:
cvt.u32.u64 %r616, %rd47;
cvt.u32.u64 %r617, %rd494;
and.b32 %r85, %r617, %r616;
shr.u32 %r86, %r85, 8;
setp.eq.s32 %p56, %r86, %r75;
@%p56 bra $L__BB1_66;
bra.uni $L__BB1_65;
$L__BB1_66:
add.s32 %r88, %r1423, 1;
ld.shared.u8 %r1414, [%r1423];
mov.u32 %r1423, %r88;
bra.uni $L__BB1_67;
$L__BB1_65:
add.s32 %r1414, %r86, %r20;
$L__BB1_67:
shl.b32 %r618, %r85, 1;
and.b32 %r619, %r618, -256;
or.b32 %r620, %r1414, %r619;
and.b32 %r621, %r85, 127;
bfi.b32 %r622, %r620, %r621, 7, 25;
shl.b32 %r623, %r1411, 1;
add.s32 %r92, %r472, %r623;
st.shared.u16 [%r92], %r622;
add.s32 %r1419, %r1411, 128;
setp.eq.s32 %p57, %r81, 1;
@%p57 bra $L__BB1_80;
cvt.u32.u64 %r1243, %rd21;
and.b32 %r1242, %r1243, 255;
add.s32 %r1241, %r1242, 8;
mul.lo.s32 %r1240, %r1411, %r1241;
shl.b32 %r94, %r1241, 7;
add.s32 %r95, %r1240, %r94;
and.b32 %r96, %r95, 63;
shr.u32 %r625, %r95, 3;
and.b32 %r626, %r625, 536870904;
add.s32 %r628, %r472, %r626;
ld.shared.u64 %rd281, [%r628+8200];
shr.u64 %rd495, %rd281, %r96;
add.s32 %r629, %r96, %r1241;
setp.lt.u32 %p58, %r629, 65;
@%p58 bra $L__BB1_70;
mov.u32 %r630, 64;
sub.s32 %r631, %r630, %r96;
add.s32 %r1136, %r628, 8200;
ld.shared.u64 %rd282, [%r1136+8];
shl.b64 %rd283, %rd282, %r631;
or.b64 %rd495, %rd283, %rd495;
$L__BB1_70:
cvt.u32.u64 %r633, %rd495;
and.b32 %r98, %r633, %r616;
shr.u32 %r99, %r98, 8;
setp.eq.s32 %p59, %r99, %r75;
@%p59 bra $L__BB1_72;
bra.uni $L__BB1_71;
$L__BB1_72:
add.s32 %r101, %r1423, 1;
ld.shared.u8 %r1416, [%r1423];
mov.u32 %r1423, %r101;
bra.uni $L__BB1_73;
$L__BB1_71:
add.s32 %r1416, %r99, %r20;
$L__BB1_73:
shl.b32 %r1250, %r1411, 1;
add.s32 %r1249, %r472, %r1250;
shl.b32 %r634, %r98, 1;
and.b32 %r635, %r634, -256;
or.b32 %r636, %r1416, %r635;
and.b32 %r637, %r98, 127;
bfi.b32 %r638, %r636, %r637, 7, 25;
st.shared.u16 [%r1249+256], %r638;
add.s32 %r1419, %r1411, 256;
setp.eq.s32 %p60, %r81, 2;
@%p60 bra $L__BB1_80;
cvt.u32.u64 %r1269, %rd21;
and.b32 %r1268, %r1269, 255;
add.s32 %r1267, %r1268, 8;
shl.b32 %r1257, %r1241, 7;
cvt.u32.u64 %r1256, %rd21;
and.b32 %r1255, %r1256, 255;
add.s32 %r1254, %r1255, 8;
shl.b32 %r1253, %r1254, 7;
mul.lo.s32 %r1252, %r1411, %r1254;
add.s32 %r1251, %r1252, %r1253;
add.s32 %r639, %r1251, %r1253;
and.b32 %r106, %r639, 63;
shr.u32 %r640, %r639, 3;
and.b32 %r641, %r640, 536870904;
add.s32 %r643, %r472, %r641;
ld.shared.u64 %rd284, [%r643+8200];
shr.u64 %rd496, %rd284, %r106;
add.s32 %r644, %r106, %r1267;
setp.lt.u32 %p61, %r644, 65;
@%p61 bra $L__BB1_76;
mov.u32 %r645, 64;
sub.s32 %r646, %r645, %r106;
add.s32 %r1137, %r643, 8200;
ld.shared.u64 %rd285, [%r1137+8];
shl.b64 %rd286, %rd285, %r646;
or.b64 %rd496, %rd286, %rd496;
$L__BB1_76:
cvt.u32.u64 %r648, %rd496;
and.b32 %r108, %r648, %r616;
shr.u32 %r109, %r108, 8;
setp.eq.s32 %p62, %r109, %r75;
@%p62 bra $L__BB1_78;
bra.uni $L__BB1_77;
$L__BB1_78:
add.s32 %r111, %r1423, 1;
ld.shared.u8 %r1418, [%r1423];
mov.u32 %r1423, %r111;
bra.uni $L__BB1_79;
$L__BB1_77:
add.s32 %r1418, %r109, %r20;
$L__BB1_79:
shl.b32 %r1259, %r1411, 1;
add.s32 %r1258, %r472, %r1259;
shl.b32 %r649, %r108, 1;
and.b32 %r650, %r649, -256;
or.b32 %r651, %r1418, %r650;
and.b32 %r652, %r108, 127;
bfi.b32 %r653, %r651, %r652, 7, 25;
st.shared.u16 [%r1258+512], %r653;
add.s32 %r1419, %r1411, 384;
$L__BB1_80:
setp.lt.u32 %p63, %r80, 384;
@%p63 bra $L__BB1_103;
cvt.u32.u64 %r1272, %rd21;
and.b32 %r1271, %r1272, 255;
add.s32 %r1270, %r1271, 8;
cvt.u32.u64 %r1245, %rd21;
add.s32 %r1244, %r1245, 8;
mul.lo.s32 %r654, %r1244, %r1419;
and.b32 %r655, %r654, 63;
add.s32 %r119, %r655, %r1270;
mov.u32 %r656, 64;
sub.s32 %r657, %r656, %r655;
cvt.u64.u32 %rd58, %r657;
shl.b32 %r658, %r1419, 1;
add.s32 %r1424, %r472, %r658;
$L__BB1_82:
cvt.u32.u64 %r1266, %rd21;
and.b32 %r1265, %r1266, 255;
add.s32 %r1264, %r1265, 8;
cvt.u64.u32 %rd480, %r655;
mul.lo.s32 %r124, %r1419, %r1264;
shr.u32 %r660, %r124, 3;
and.b32 %r661, %r660, 536870904;
add.s32 %r663, %r472, %r661;
ld.shared.u64 %rd287, [%r663+8200];
cvt.u32.u64 %r664, %rd480;
shr.u64 %rd497, %rd287, %r664;
setp.lt.u32 %p64, %r119, 65;
@%p64 bra $L__BB1_84;
add.s32 %r1138, %r663, 8200;
ld.shared.u64 %rd288, [%r1138+8];
cvt.u32.u64 %r665, %rd58;
shl.b64 %rd289, %rd288, %r665;
or.b64 %rd497, %rd289, %rd497;
$L__BB1_84:
cvt.u32.u64 %r666, %rd47;
cvt.u32.u64 %r667, %rd497;
and.b32 %r126, %r667, %r666;
shr.u32 %r127, %r126, 8;
setp.eq.s32 %p65, %r127, %r75;
@%p65 bra $L__BB1_86;
bra.uni $L__BB1_85;
$L__BB1_86:
add.s32 %r129, %r1423, 1;
ld.shared.u8 %r1426, [%r1423];
mov.u32 %r1423, %r129;
bra.uni $L__BB1_87;
$L__BB1_85:
add.s32 %r1426, %r127, %r20;
$L__BB1_87:
cvt.u32.u64 %r1263, %rd21;
and.b32 %r1262, %r1263, 255;
add.s32 %r1261, %r1262, 8;
mul.lo.s32 %r1260, %r1419, %r1261;
shl.b32 %r668, %r126, 1;
and.b32 %r669, %r668, -256;
or.b32 %r670, %r1426, %r669;
and.b32 %r671, %r126, 127;
bfi.b32 %r672, %r670, %r671, 7, 25;
st.shared.u16 [%r1424], %r672;
shl.b32 %r133, %r1261, 7;
add.s32 %r134, %r1260, %r133;
shr.u32 %r673, %r134, 3;
and.b32 %r674, %r673, 536870904;
add.s32 %r676, %r472, %r674;
ld.shared.u64 %rd290, [%r676+8200];
shr.u64 %rd498, %rd290, %r664;
@%p64 bra $L__BB1_89;
add.s32 %r1139, %r676, 8200;
ld.shared.u64 %rd291, [%r1139+8];
cvt.u32.u64 %r678, %rd58;
shl.b64 %rd292, %rd291, %r678;
or.b64 %rd498, %rd292, %rd498;
$L__BB1_89:
cvt.u32.u64 %r680, %rd498;
and.b32 %r136, %r680, %r666;
shr.u32 %r137, %r136, 8;
setp.eq.s32 %p67, %r137, %r75;
@%p67 bra $L__BB1_91;
bra.uni $L__BB1_90;
$L__BB1_91:
add.s32 %r139, %r1423, 1;
ld.shared.u8 %r1428, [%r1423];
mov.u32 %r1423, %r139;
bra.uni $L__BB1_92;
$L__BB1_90:
add.s32 %r1428, %r137, %r20;
$L__BB1_92:
shl.b32 %r1279, %r1261, 7;
cvt.u32.u64 %r1278, %rd21;
and.b32 %r1277, %r1278, 255;
add.s32 %r1276, %r1277, 8;
shl.b32 %r1275, %r1276, 7;
mul.lo.s32 %r1274, %r1419, %r1276;
add.s32 %r1273, %r1274, %r1275;
shl.b32 %r681, %r136, 1;
and.b32 %r682, %r681, -256;
or.b32 %r683, %r1428, %r682;
and.b32 %r684, %r136, 127;
bfi.b32 %r685, %r683, %r684, 7, 25;
st.shared.u16 [%r1424+256], %r685;
add.s32 %r143, %r1273, %r1275;
shr.u32 %r686, %r143, 3;
and.b32 %r687, %r686, 536870904;
add.s32 %r689, %r472, %r687;
ld.shared.u64 %rd293, [%r689+8200];
shr.u64 %rd499, %rd293, %r664;
@%p64 bra $L__BB1_94;
add.s32 %r1140, %r689, 8200;
ld.shared.u64 %rd294, [%r1140+8];
cvt.u32.u64 %r691, %rd58;
shl.b64 %rd295, %rd294, %r691;
or.b64 %rd499, %rd295, %rd499;
$L__BB1_94:
cvt.u32.u64 %r693, %rd499;
and.b32 %r145, %r693, %r666;
shr.u32 %r146, %r145, 8;
setp.eq.s32 %p69, %r146, %r75;
@%p69 bra $L__BB1_96;
bra.uni $L__BB1_95;
$L__BB1_96:
add.s32 %r148, %r1423, 1;
ld.shared.u8 %r1430, [%r1423];
mov.u32 %r1423, %r148;
bra.uni $L__BB1_97;
$L__BB1_95:
add.s32 %r1430, %r146, %r20;
$L__BB1_97:
cvt.u32.u64 %r1283, %rd21;
and.b32 %r1282, %r1283, 255;
add.s32 %r1281, %r1282, 8;
shl.b32 %r1280, %r1281, 7;
shl.b32 %r694, %r145, 1;
and.b32 %r695, %r694, -256;
or.b32 %r696, %r1430, %r695;
and.b32 %r697, %r145, 127;
bfi.b32 %r698, %r696, %r697, 7, 25;
st.shared.u16 [%r1424+512], %r698;
add.s32 %r699, %r143, %r1280;
shr.u32 %r700, %r699, 3;
and.b32 %r701, %r700, 536870904;
add.s32 %r703, %r472, %r701;
ld.shared.u64 %rd296, [%r703+8200];
shr.u64 %rd500, %rd296, %r664;
@%p64 bra $L__BB1_99;
add.s32 %r1141, %r703, 8200;
ld.shared.u64 %rd297, [%r1141+8];
cvt.u32.u64 %r705, %rd58;
shl.b64 %rd298, %rd297, %r705;
or.b64 %rd500, %rd298, %rd500;
$L__BB1_99:
cvt.u32.u64 %r707, %rd500;
and.b32 %r153, %r707, %r666;
shr.u32 %r154, %r153, 8;
setp.eq.s32 %p71, %r154, %r75;
@%p71 bra $L__BB1_101;
bra.uni $L__BB1_100;
$L__BB1_101:
add.s32 %r156, %r1423, 1;
ld.shared.u8 %r1432, [%r1423];
mov.u32 %r1423, %r156;
bra.uni $L__BB1_102;
$L__BB1_100:
add.s32 %r1432, %r154, %r20;
$L__BB1_102:
shl.b32 %r708, %r153, 1;
and.b32 %r709, %r708, -256;
or.b32 %r710, %r1432, %r709;
and.b32 %r711, %r153, 127;
bfi.b32 %r712, %r710, %r711, 7, 25;
add.s32 %r160, %r1424, 1024;
st.shared.u16 [%r1424+768], %r712;
add.s32 %r1419, %r1419, 512;
setp.lt.u32 %p72, %r1419, 4096;
mov.u32 %r1424, %r160;
@%p72 bra $L__BB1_82;
$L__BB1_103:
add.s32 %r1411, %r1411, 1;
setp.lt.u32 %p73, %r1411, %r3;
add.s32 %r1410, %r1410, 1;
@%p73 bra $L__BB1_60;
$L__BB1_104:
setp.eq.s32 %p74, %r465, 6;
@%p74 bra $L__BB1_180;
setp.ne.s32 %p75, %r465, 5;
@%p75 bra $L__BB1_266;
bra.uni $L__BB1_106;
$L__BB1_258:
mov.u32 %r1503, %tid.x;
setp.gt.u32 %p170, %r1503, 8191;
@%p170 bra $L__BB1_266;
ld.shared.v2.u64 {%rd439, %rd440}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
cvt.u32.u64 %r452, %rd440;
mov.u64 %rd442, -1;
shl.b64 %rd443, %rd442, %r452;
xor.b64 %rd178, %rd443, 255;
$L__BB1_260:
mul.lo.s32 %r1104, %r1503, %r452;
and.b32 %r456, %r1104, 63;
shr.u32 %r1105, %r1104, 3;
and.b32 %r1106, %r1105, 536870904;
add.s32 %r1108, %r472, %r1106;
ld.shared.u64 %rd444, [%r1108+8208];
shr.u64 %rd532, %rd444, %r456;
add.s32 %r1109, %r456, %r452;
setp.lt.u32 %p171, %r1109, 65;
@%p171 bra $L__BB1_262;
mov.u32 %r1110, 64;
sub.s32 %r1111, %r1110, %r456;
add.s32 %r1171, %r1108, 8208;
ld.shared.u64 %rd445, [%r1171+8];
shl.b64 %rd446, %rd445, %r1111;
or.b64 %rd532, %rd446, %rd532;
$L__BB1_262:
and.b64 %rd447, %rd532, %rd178;
add.s64 %rd448, %rd447, %rd439;
add.s32 %r1113, %r472, %r1503;
st.shared.u8 [%r1113], %rd448;
add.s32 %r1503, %r1503, %r468;
setp.lt.u32 %p172, %r1503, 8192;
@%p172 bra $L__BB1_260;
bra.uni $L__BB1_266;
$L__BB1_253:
mov.u32 %r1502, %tid.x;
setp.gt.u32 %p167, %r1502, 4095;
@%p167 bra $L__BB1_266;
ld.shared.v2.u64 {%rd429, %rd430}, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
cvt.u32.u64 %r445, %rd430;
mov.u64 %rd432, -1;
shl.b64 %rd433, %rd432, %r445;
xor.b64 %rd173, %rd433, 65535;
$L__BB1_255:
mul.lo.s32 %r1092, %r1502, %r445;
and.b32 %r449, %r1092, 63;
shr.u32 %r1093, %r1092, 3;
and.b32 %r1094, %r1093, 536870904;
add.s32 %r1096, %r472, %r1094;
ld.shared.u64 %rd434, [%r1096+8208];
shr.u64 %rd531, %rd434, %r449;
add.s32 %r1097, %r449, %r445;
setp.lt.u32 %p168, %r1097, 65;
@%p168 bra $L__BB1_257;
mov.u32 %r1098, 64;
sub.s32 %r1099, %r1098, %r449;
add.s32 %r1170, %r1096, 8208;
ld.shared.u64 %rd435, [%r1170+8];
shl.b64 %rd436, %rd435, %r1099;
or.b64 %rd531, %rd436, %rd531;
$L__BB1_257:
and.b64 %rd437, %rd531, %rd173;
add.s64 %rd438, %rd437, %rd429;
shl.b32 %r1100, %r1502, 1;
add.s32 %r1102, %r472, %r1100;
st.shared.u16 [%r1102], %rd438;
add.s32 %r1502, %r1502, %r468;
setp.lt.u32 %p169, %r1502, 4096;
@%p169 bra $L__BB1_255;
bra.uni $L__BB1_266;
$L__BB1_21:
setp.eq.s32 %p19, %r465, 5;
@%p19 bra $L__BB1_106;
setp.eq.s32 %p20, %r465, 6;
@%p20 bra $L__BB1_180;
bra.uni $L__BB1_266;
$L__BB1_106:
mov.u32 %r714, %tid.x;
add.s32 %r715, %r714, 1;
setp.eq.s32 %p76, %r715, %r468;
ld.shared.u64 %rd300, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
shr.u64 %rd301, %rd300, 8;
cvt.u32.u64 %r165, %rd301;
cvt.u32.u64 %r166, %rd300;
and.b32 %r167, %r166, 255;
mov.u64 %rd508, 0;
@%p76 bra $L__BB1_133;
setp.ge.u32 %p77, %r2, %r3;
mov.u32 %r1442, 0;
@%p77 bra $L__BB1_132;
cvt.u32.u64 %r1172, %rd300;
add.s32 %r168, %r167, 11;
mov.u64 %rd302, -1;
shl.b64 %rd303, %rd302, %r168;
xor.b64 %rd71, %rd303, -2048;
mov.u32 %r719, -1;
shl.b32 %r720, %r719, %r167;
not.b32 %r721, %r720;
cvt.u64.u32 %rd72, %r721;
mov.u32 %r1434, 0;
mov.u32 %r1435, %r2;
mov.u32 %r1442, %r1434;
$L__BB1_109:
setp.gt.u32 %p78, %r1435, 4095;
@%p78 bra $L__BB1_131;
mov.u32 %r723, 4095;
sub.s32 %r724, %r723, %r2;
sub.s32 %r173, %r724, %r1434;
shr.u32 %r725, %r173, 7;
add.s32 %r726, %r725, 1;
and.b32 %r174, %r726, 3;
setp.eq.s32 %p79, %r174, 0;
mov.u32 %r1437, %r1435;
@%p79 bra $L__BB1_120;
mul.lo.s32 %r175, %r1435, %r168;
and.b32 %r176, %r175, 63;
shr.u32 %r727, %r175, 3;
and.b32 %r728, %r727, 536870904;
add.s32 %r730, %r472, %r728;
ld.shared.u64 %rd304, [%r730+8200];
shr.u64 %rd501, %rd304, %r176;
add.s32 %r731, %r176, %r168;
setp.lt.u32 %p80, %r731, 65;
@%p80 bra $L__BB1_113;
mov.u32 %r732, 64;
sub.s32 %r733, %r732, %r176;
add.s32 %r1142, %r730, 8200;
ld.shared.u64 %rd305, [%r1142+8];
shl.b64 %rd306, %rd305, %r733;
or.b64 %rd501, %rd306, %rd501;
$L__BB1_113:
and.b64 %rd307, %rd501, %rd71;
shr.u64 %rd308, %rd307, 11;
setp.eq.s64 %p81, %rd308, %rd72;
selp.u32 %r734, 1, 0, %p81;
add.s32 %r1442, %r1442, %r734;
add.s32 %r1437, %r1435, 128;
setp.eq.s32 %p82, %r174, 1;
@%p82 bra $L__BB1_120;
cvt.u32.u64 %r1287, %rd300;
and.b32 %r1286, %r1287, 255;
add.s32 %r1285, %r1286, 11;
mul.lo.s32 %r1284, %r1435, %r1285;
shl.b32 %r180, %r1285, 7;
add.s32 %r181, %r1284, %r180;
and.b32 %r182, %r181, 63;
shr.u32 %r735, %r181, 3;
and.b32 %r736, %r735, 536870904;
add.s32 %r738, %r472, %r736;
ld.shared.u64 %rd309, [%r738+8200];
shr.u64 %rd502, %rd309, %r182;
add.s32 %r739, %r182, %r1285;
setp.lt.u32 %p83, %r739, 65;
@%p83 bra $L__BB1_116;
mov.u32 %r740, 64;
sub.s32 %r741, %r740, %r182;
add.s32 %r1143, %r738, 8200;
ld.shared.u64 %rd310, [%r1143+8];
shl.b64 %rd311, %rd310, %r741;
or.b64 %rd502, %rd311, %rd502;
$L__BB1_116:
and.b64 %rd312, %rd502, %rd71;
shr.u64 %rd313, %rd312, 11;
setp.eq.s64 %p84, %rd313, %rd72;
selp.u32 %r742, 1, 0, %p84;
add.s32 %r1442, %r1442, %r742;
add.s32 %r1437, %r1435, 256;
setp.eq.s32 %p85, %r174, 2;
@%p85 bra $L__BB1_120;
shl.b32 %r1294, %r1285, 7;
cvt.u32.u64 %r1293, %rd300;
and.b32 %r1292, %r1293, 255;
add.s32 %r1291, %r1292, 11;
shl.b32 %r1290, %r1291, 7;
mul.lo.s32 %r1289, %r1435, %r1291;
add.s32 %r1288, %r1289, %r1290;
add.s32 %r743, %r1288, %r1290;
and.b32 %r186, %r743, 63;
shr.u32 %r744, %r743, 3;
and.b32 %r745, %r744, 536870904;
add.s32 %r747, %r472, %r745;
ld.shared.u64 %rd314, [%r747+8200];
shr.u64 %rd503, %rd314, %r186;
add.s32 %r748, %r186, %r168;
setp.lt.u32 %p86, %r748, 65;
@%p86 bra $L__BB1_119;
mov.u32 %r749, 64;
sub.s32 %r750, %r749, %r186;
add.s32 %r1144, %r747, 8200;
ld.shared.u64 %rd315, [%r1144+8];
shl.b64 %rd316, %rd315, %r750;
or.b64 %rd503, %rd316, %rd503;
$L__BB1_119:
and.b64 %rd317, %rd503, %rd71;
shr.u64 %rd318, %rd317, 11;
setp.eq.s64 %p87, %rd318, %rd72;
selp.u32 %r751, 1, 0, %p87;
add.s32 %r1442, %r1442, %r751;
add.s32 %r1437, %r1435, 384;
$L__BB1_120:
setp.lt.u32 %p88, %r173, 384;
@%p88 bra $L__BB1_131;
cvt.u32.u64 %r1175, %rd300;
add.s32 %r1174, %r1172, 11;
mul.lo.s32 %r752, %r1174, %r1437;
and.b32 %r753, %r752, 63;
mov.u32 %r754, 64;
sub.s32 %r755, %r754, %r753;
cvt.u64.u32 %rd83, %r755;
$L__BB1_122:
cvt.u32.u64 %r1179, %rd300;
and.b32 %r1178, %r1179, 255;
add.s32 %r1177, %r1178, 11;
add.s32 %r1176, %r753, %r1177;
cvt.u64.u32 %rd478, %r753;
mul.lo.s32 %r196, %r1437, %r1177;
shr.u32 %r756, %r196, 3;
and.b32 %r757, %r756, 536870904;
add.s32 %r759, %r472, %r757;
ld.shared.u64 %rd319, [%r759+8200];
cvt.u32.u64 %r760, %rd478;
shr.u64 %rd504, %rd319, %r760;
setp.lt.u32 %p89, %r1176, 65;
@%p89 bra $L__BB1_124;
add.s32 %r1145, %r759, 8200;
ld.shared.u64 %rd320, [%r1145+8];
cvt.u32.u64 %r761, %rd83;
shl.b64 %rd321, %rd320, %r761;
or.b64 %rd504, %rd321, %rd504;
$L__BB1_124:
cvt.u32.u64 %r1190, %rd300;
and.b32 %r1189, %r1190, 255;
add.s32 %r1188, %r1189, 11;
and.b64 %rd322, %rd504, %rd71;
shr.u64 %rd323, %rd322, 11;
setp.eq.s64 %p90, %rd323, %rd72;
selp.u32 %r762, 1, 0, %p90;
add.s32 %r198, %r1442, %r762;
shl.b32 %r199, %r1188, 7;
add.s32 %r200, %r196, %r199;
shr.u32 %r763, %r200, 3;
and.b32 %r764, %r763, 536870904;
add.s32 %r766, %r472, %r764;
ld.shared.u64 %rd324, [%r766+8200];
shr.u64 %rd505, %rd324, %r760;
@%p89 bra $L__BB1_126;
add.s32 %r1146, %r766, 8200;
ld.shared.u64 %rd325, [%r1146+8];
cvt.u32.u64 %r768, %rd83;
shl.b64 %rd326, %rd325, %r768;
or.b64 %rd505, %rd326, %rd505;
$L__BB1_126:
cvt.u32.u64 %r1194, %rd300;
and.b32 %r1193, %r1194, 255;
add.s32 %r1192, %r1193, 11;
shl.b32 %r1191, %r1188, 7;
and.b64 %rd327, %rd505, %rd71;
shr.u64 %rd328, %rd327, 11;
setp.eq.s64 %p92, %rd328, %rd72;
selp.u32 %r769, 1, 0, %p92;
add.s32 %r202, %r198, %r769;
add.s32 %r203, %r200, %r1191;
shr.u32 %r770, %r203, 3;
and.b32 %r771, %r770, 536870904;
add.s32 %r773, %r472, %r771;
ld.shared.u64 %rd329, [%r773+8200];
shr.u64 %rd506, %rd329, %r760;
@%p89 bra $L__BB1_128;
add.s32 %r1147, %r773, 8200;
ld.shared.u64 %rd330, [%r1147+8];
cvt.u32.u64 %r775, %rd83;
shl.b64 %rd331, %rd330, %r775;
or.b64 %rd506, %rd331, %rd506;
$L__BB1_128:
cvt.u32.u64 %r1183, %rd300;
and.b32 %r1182, %r1183, 255;
add.s32 %r1181, %r1182, 11;
shl.b32 %r1180, %r1181, 7;
and.b64 %rd332, %rd506, %rd71;
shr.u64 %rd333, %rd332, 11;
setp.eq.s64 %p94, %rd333, %rd72;
selp.u32 %r776, 1, 0, %p94;
add.s32 %r205, %r202, %r776;
add.s32 %r777, %r203, %r1180;
shr.u32 %r778, %r777, 3;
and.b32 %r779, %r778, 536870904;
add.s32 %r781, %r472, %r779;
ld.shared.u64 %rd334, [%r781+8200];
shr.u64 %rd507, %rd334, %r760;
@%p89 bra $L__BB1_130;
add.s32 %r1148, %r781, 8200;
ld.shared.u64 %rd335, [%r1148+8];
cvt.u32.u64 %r783, %rd83;
shl.b64 %rd336, %rd335, %r783;
or.b64 %rd507, %rd336, %rd507;
$L__BB1_130:
and.b64 %rd337, %rd507, %rd71;
shr.u64 %rd338, %rd337, 11;
setp.eq.s64 %p96, %rd338, %rd72;
selp.u32 %r784, 1, 0, %p96;
add.s32 %r1442, %r205, %r784;
add.s32 %r1437, %r1437, 512;
setp.lt.u32 %p97, %r1437, 4096;
@%p97 bra $L__BB1_122;
$L__BB1_131:
add.s32 %r1435, %r1435, 1;
setp.lt.u32 %p98, %r1435, %r3;
add.s32 %r1434, %r1434, 1;
@%p98 bra $L__BB1_109;
$L__BB1_132:
cvt.u64.u32 %rd508, %r1442;
$L__BB1_133:
cvt.u32.u64 %r1185, %rd300;
and.b32 %r1184, %r1185, 255;
shl.b32 %r785, %r1184, 9;
add.s32 %r787, %r472, %r785;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd508;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd339, [retval0+0];
ld.param.b64 %rd340, [retval0+8];
}
cvt.u32.u64 %r788, %rd339;
add.s32 %r789, %r787, %r788;
add.s32 %r1457, %r789, 13832;
setp.ge.u32 %p99, %r2, %r3;
@%p99 bra $L__BB1_179;
cvt.u32.u64 %r1187, %rd300;
and.b32 %r1186, %r1187, 255;
add.s32 %r214, %r1186, 11;
mov.u64 %rd341, -1;
shl.b64 %rd342, %rd341, %r214;
xor.b64 %rd98, %rd342, 4294967295;
mov.u32 %r791, -1;
shl.b32 %r792, %r791, %r1186;
not.b32 %r215, %r792;
mov.u32 %r1444, 0;
mov.u32 %r1445, %r2;
$L__BB1_135:
setp.gt.u32 %p100, %r1445, 4095;
@%p100 bra $L__BB1_178;
mov.u32 %r794, 4095;
sub.s32 %r795, %r794, %r2;
sub.s32 %r220, %r795, %r1444;
shr.u32 %r796, %r220, 7;
add.s32 %r797, %r796, 1;
and.b32 %r221, %r797, 3;
setp.eq.s32 %p101, %r221, 0;
mov.u32 %r1453, %r1445;
@%p101 bra $L__BB1_155;
cvt.u32.u64 %r1303, %rd300;
and.b32 %r1302, %r1303, 255;
add.s32 %r1301, %r1302, 11;
mul.lo.s32 %r222, %r1445, %r1301;
and.b32 %r223, %r222, 63;
shr.u32 %r798, %r222, 3;
and.b32 %r799, %r798, 536870904;
add.s32 %r801, %r472, %r799;
ld.shared.u64 %rd343, [%r801+8200];
shr.u64 %rd509, %rd343, %r223;
add.s32 %r802, %r223, %r1301;
setp.lt.u32 %p102, %r802, 65;
@%p102 bra $L__BB1_139;
mov.u32 %r803, 64;
sub.s32 %r804, %r803, %r223;
add.s32 %r1149, %r801, 8200;
ld.shared.u64 %rd344, [%r1149+8];
shl.b64 %rd345, %rd344, %r804;
or.b64 %rd509, %rd345, %rd509;
$L__BB1_139:
cvt.u32.u64 %r805, %rd98;
cvt.u32.u64 %r806, %rd509;
and.b32 %r225, %r806, %r805;
shr.u32 %r226, %r225, 11;
setp.eq.s32 %p103, %r226, %r215;
@%p103 bra $L__BB1_141;
bra.uni $L__BB1_140;
$L__BB1_141:
add.s32 %r228, %r1457, 1;
ld.shared.u8 %r1448, [%r1457];
mov.u32 %r1457, %r228;
bra.uni $L__BB1_142;
$L__BB1_140:
add.s32 %r1448, %r226, %r165;
$L__BB1_142:
shr.u32 %r807, %r225, 5;
and.b32 %r808, %r807, 134217696;
or.b32 %r809, %r1448, %r808;
and.b32 %r810, %r225, 1023;
bfi.b32 %r811, %r809, %r810, 10, 22;
shl.b32 %r812, %r1445, 1;
add.s32 %r232, %r472, %r812;
st.shared.u16 [%r232], %r811;
add.s32 %r1453, %r1445, 128;
setp.eq.s32 %p104, %r221, 1;
@%p104 bra $L__BB1_155;
cvt.u32.u64 %r1298, %rd300;
and.b32 %r1297, %r1298, 255;
add.s32 %r1296, %r1297, 11;
mul.lo.s32 %r1295, %r1445, %r1296;
shl.b32 %r234, %r1296, 7;
add.s32 %r235, %r1295, %r234;
and.b32 %r236, %r235, 63;
shr.u32 %r814, %r235, 3;
and.b32 %r815, %r814, 536870904;
add.s32 %r817, %r472, %r815;
ld.shared.u64 %rd346, [%r817+8200];
shr.u64 %rd510, %rd346, %r236;
add.s32 %r818, %r236, %r1296;
setp.lt.u32 %p105, %r818, 65;
@%p105 bra $L__BB1_145;
mov.u32 %r819, 64;
sub.s32 %r820, %r819, %r236;
add.s32 %r1150, %r817, 8200;
ld.shared.u64 %rd347, [%r1150+8];
shl.b64 %rd348, %rd347, %r820;
or.b64 %rd510, %rd348, %rd510;
$L__BB1_145:
cvt.u32.u64 %r822, %rd510;
and.b32 %r238, %r822, %r805;
shr.u32 %r239, %r238, 11;
setp.eq.s32 %p106, %r239, %r215;
@%p106 bra $L__BB1_147;
bra.uni $L__BB1_146;
$L__BB1_147:
add.s32 %r241, %r1457, 1;
ld.shared.u8 %r1450, [%r1457];
mov.u32 %r1457, %r241;
bra.uni $L__BB1_148;
$L__BB1_146:
add.s32 %r1450, %r239, %r165;
$L__BB1_148:
shl.b32 %r1305, %r1445, 1;
add.s32 %r1304, %r472, %r1305;
shr.u32 %r823, %r238, 5;
and.b32 %r824, %r823, 134217696;
or.b32 %r825, %r1450, %r824;
and.b32 %r826, %r238, 1023;
bfi.b32 %r827, %r825, %r826, 10, 22;
st.shared.u16 [%r1304+256], %r827;
add.s32 %r1453, %r1445, 256;
setp.eq.s32 %p107, %r221, 2;
@%p107 bra $L__BB1_155;
cvt.u32.u64 %r1324, %rd300;
and.b32 %r1323, %r1324, 255;
add.s32 %r1322, %r1323, 11;
shl.b32 %r1312, %r1296, 7;
cvt.u32.u64 %r1311, %rd300;
and.b32 %r1310, %r1311, 255;
add.s32 %r1309, %r1310, 11;
shl.b32 %r1308, %r1309, 7;
mul.lo.s32 %r1307, %r1445, %r1309;
add.s32 %r1306, %r1307, %r1308;
add.s32 %r828, %r1306, %r1308;
and.b32 %r246, %r828, 63;
shr.u32 %r829, %r828, 3;
and.b32 %r830, %r829, 536870904;
add.s32 %r832, %r472, %r830;
ld.shared.u64 %rd349, [%r832+8200];
shr.u64 %rd511, %rd349, %r246;
add.s32 %r833, %r246, %r1322;
setp.lt.u32 %p108, %r833, 65;
@%p108 bra $L__BB1_151;
mov.u32 %r834, 64;
sub.s32 %r835, %r834, %r246;
add.s32 %r1151, %r832, 8200;
ld.shared.u64 %rd350, [%r1151+8];
shl.b64 %rd351, %rd350, %r835;
or.b64 %rd511, %rd351, %rd511;
$L__BB1_151:
cvt.u32.u64 %r837, %rd511;
and.b32 %r248, %r837, %r805;
shr.u32 %r249, %r248, 11;
setp.eq.s32 %p109, %r249, %r215;
@%p109 bra $L__BB1_153;
bra.uni $L__BB1_152;
$L__BB1_153:
add.s32 %r251, %r1457, 1;
ld.shared.u8 %r1452, [%r1457];
mov.u32 %r1457, %r251;
bra.uni $L__BB1_154;
$L__BB1_152:
add.s32 %r1452, %r249, %r165;
$L__BB1_154:
shl.b32 %r1314, %r1445, 1;
add.s32 %r1313, %r472, %r1314;
shr.u32 %r838, %r248, 5;
and.b32 %r839, %r838, 134217696;
or.b32 %r840, %r1452, %r839;
and.b32 %r841, %r248, 1023;
bfi.b32 %r842, %r840, %r841, 10, 22;
st.shared.u16 [%r1313+512], %r842;
add.s32 %r1453, %r1445, 384;
$L__BB1_155:
setp.lt.u32 %p110, %r220, 384;
@%p110 bra $L__BB1_178;
cvt.u32.u64 %r1327, %rd300;
and.b32 %r1326, %r1327, 255;
add.s32 %r1325, %r1326, 11;
cvt.u32.u64 %r1300, %rd300;
add.s32 %r1299, %r1300, 11;
mul.lo.s32 %r843, %r1299, %r1453;
and.b32 %r844, %r843, 63;
add.s32 %r259, %r844, %r1325;
mov.u32 %r845, 64;
sub.s32 %r846, %r845, %r844;
cvt.u64.u32 %rd109, %r846;
shl.b32 %r847, %r1453, 1;
add.s32 %r1458, %r472, %r847;
$L__BB1_157:
cvt.u32.u64 %r1321, %rd300;
and.b32 %r1320, %r1321, 255;
add.s32 %r1319, %r1320, 11;
cvt.u64.u32 %rd481, %r844;
mul.lo.s32 %r264, %r1453, %r1319;
shr.u32 %r849, %r264, 3;
and.b32 %r850, %r849, 536870904;
add.s32 %r852, %r472, %r850;
ld.shared.u64 %rd352, [%r852+8200];
cvt.u32.u64 %r853, %rd481;
shr.u64 %rd512, %rd352, %r853;
setp.lt.u32 %p111, %r259, 65;
@%p111 bra $L__BB1_159;
add.s32 %r1152, %r852, 8200;
ld.shared.u64 %rd353, [%r1152+8];
cvt.u32.u64 %r854, %rd109;
shl.b64 %rd354, %rd353, %r854;
or.b64 %rd512, %rd354, %rd512;
$L__BB1_159:
cvt.u32.u64 %r855, %rd98;
cvt.u32.u64 %r856, %rd512;
and.b32 %r266, %r856, %r855;
shr.u32 %r267, %r266, 11;
setp.eq.s32 %p112, %r267, %r215;
@%p112 bra $L__BB1_161;
bra.uni $L__BB1_160;
$L__BB1_161:
add.s32 %r269, %r1457, 1;
ld.shared.u8 %r1460, [%r1457];
mov.u32 %r1457, %r269;
bra.uni $L__BB1_162;
$L__BB1_160:
add.s32 %r1460, %r267, %r165;
$L__BB1_162:
cvt.u32.u64 %r1318, %rd300;
and.b32 %r1317, %r1318, 255;
add.s32 %r1316, %r1317, 11;
mul.lo.s32 %r1315, %r1453, %r1316;
shr.u32 %r857, %r266, 5;
and.b32 %r858, %r857, 134217696;
or.b32 %r859, %r1460, %r858;
and.b32 %r860, %r266, 1023;
bfi.b32 %r861, %r859, %r860, 10, 22;
st.shared.u16 [%r1458], %r861;
shl.b32 %r273, %r1316, 7;
add.s32 %r274, %r1315, %r273;
shr.u32 %r862, %r274, 3;
and.b32 %r863, %r862, 536870904;
add.s32 %r865, %r472, %r863;
ld.shared.u64 %rd355, [%r865+8200];
shr.u64 %rd513, %rd355, %r853;
@%p111 bra $L__BB1_164;
add.s32 %r1153, %r865, 8200;
ld.shared.u64 %rd356, [%r1153+8];
cvt.u32.u64 %r867, %rd109;
shl.b64 %rd357, %rd356, %r867;
or.b64 %rd513, %rd357, %rd513;
$L__BB1_164:
cvt.u32.u64 %r869, %rd513;
and.b32 %r276, %r869, %r855;
shr.u32 %r277, %r276, 11;
setp.eq.s32 %p114, %r277, %r215;
@%p114 bra $L__BB1_166;
bra.uni $L__BB1_165;
$L__BB1_166:
add.s32 %r279, %r1457, 1;
ld.shared.u8 %r1462, [%r1457];
mov.u32 %r1457, %r279;
bra.uni $L__BB1_167;
$L__BB1_165:
add.s32 %r1462, %r277, %r165;
$L__BB1_167:
shl.b32 %r1334, %r1316, 7;
cvt.u32.u64 %r1333, %rd300;
and.b32 %r1332, %r1333, 255;
add.s32 %r1331, %r1332, 11;
shl.b32 %r1330, %r1331, 7;
mul.lo.s32 %r1329, %r1453, %r1331;
add.s32 %r1328, %r1329, %r1330;
shr.u32 %r870, %r276, 5;
and.b32 %r871, %r870, 134217696;
or.b32 %r872, %r1462, %r871;
and.b32 %r873, %r276, 1023;
bfi.b32 %r874, %r872, %r873, 10, 22;
st.shared.u16 [%r1458+256], %r874;
add.s32 %r283, %r1328, %r1330;
shr.u32 %r875, %r283, 3;
and.b32 %r876, %r875, 536870904;
add.s32 %r878, %r472, %r876;
ld.shared.u64 %rd358, [%r878+8200];
shr.u64 %rd514, %rd358, %r853;
@%p111 bra $L__BB1_169;
add.s32 %r1154, %r878, 8200;
ld.shared.u64 %rd359, [%r1154+8];
cvt.u32.u64 %r880, %rd109;
shl.b64 %rd360, %rd359, %r880;
or.b64 %rd514, %rd360, %rd514;
$L__BB1_169:
cvt.u32.u64 %r882, %rd514;
and.b32 %r285, %r882, %r855;
shr.u32 %r286, %r285, 11;
setp.eq.s32 %p116, %r286, %r215;
@%p116 bra $L__BB1_171;
bra.uni $L__BB1_170;
$L__BB1_171:
add.s32 %r288, %r1457, 1;
ld.shared.u8 %r1464, [%r1457];
mov.u32 %r1457, %r288;
bra.uni $L__BB1_172;
$L__BB1_170:
add.s32 %r1464, %r286, %r165;
$L__BB1_172:
cvt.u32.u64 %r1338, %rd300;
and.b32 %r1337, %r1338, 255;
add.s32 %r1336, %r1337, 11;
shl.b32 %r1335, %r1336, 7;
shr.u32 %r883, %r285, 5;
and.b32 %r884, %r883, 134217696;
or.b32 %r885, %r1464, %r884;
and.b32 %r886, %r285, 1023;
bfi.b32 %r887, %r885, %r886, 10, 22;
st.shared.u16 [%r1458+512], %r887;
add.s32 %r888, %r283, %r1335;
shr.u32 %r889, %r888, 3;
and.b32 %r890, %r889, 536870904;
add.s32 %r892, %r472, %r890;
ld.shared.u64 %rd361, [%r892+8200];
shr.u64 %rd515, %rd361, %r853;
@%p111 bra $L__BB1_174;
add.s32 %r1155, %r892, 8200;
ld.shared.u64 %rd362, [%r1155+8];
cvt.u32.u64 %r894, %rd109;
shl.b64 %rd363, %rd362, %r894;
or.b64 %rd515, %rd363, %rd515;
$L__BB1_174:
cvt.u32.u64 %r896, %rd515;
and.b32 %r293, %r896, %r855;
shr.u32 %r294, %r293, 11;
setp.eq.s32 %p118, %r294, %r215;
@%p118 bra $L__BB1_176;
bra.uni $L__BB1_175;
$L__BB1_176:
add.s32 %r296, %r1457, 1;
ld.shared.u8 %r1466, [%r1457];
mov.u32 %r1457, %r296;
bra.uni $L__BB1_177;
$L__BB1_175:
add.s32 %r1466, %r294, %r165;
$L__BB1_177:
shr.u32 %r897, %r293, 5;
and.b32 %r898, %r897, 134217696;
or.b32 %r899, %r1466, %r898;
and.b32 %r900, %r293, 1023;
bfi.b32 %r901, %r899, %r900, 10, 22;
add.s32 %r300, %r1458, 1024;
st.shared.u16 [%r1458+768], %r901;
add.s32 %r1453, %r1453, 512;
setp.lt.u32 %p119, %r1453, 4096;
mov.u32 %r1458, %r300;
@%p119 bra $L__BB1_157;
$L__BB1_178:
add.s32 %r1445, %r1445, 1;
setp.lt.u32 %p120, %r1445, %r3;
add.s32 %r1444, %r1444, 1;
@%p120 bra $L__BB1_135;
$L__BB1_179:
setp.ne.s32 %p121, %r465, 6;
@%p121 bra $L__BB1_266;
$L__BB1_180:
mov.u32 %r903, %tid.x;
add.s32 %r904, %r903, 1;
setp.eq.s32 %p122, %r904, %r468;
ld.shared.u64 %rd365, [_ZZN5ferry6detail11code_blocksINS0_10codec_listIJNS_5codec10bit_packedIhEENS4_ItEENS4_IjEENS4_ImEENS3_15exponent_windowI13__nv_bfloat16EENS9_I6__halfEENS9_IfEEEEELb0EEEvRKNS0_16codec_descriptorEE3own+8192];
shr.u64 %rd366, %rd365, 8;
cvt.u32.u64 %r305, %rd366;
cvt.u32.u64 %r306, %rd365;
and.b32 %r307, %r306, 255;
mov.u64 %rd523, 0;
@%p122 bra $L__BB1_207;
setp.ge.u32 %p123, %r2, %r3;
mov.u32 %r1476, 0;
@%p123 bra $L__BB1_206;
add.s32 %r308, %r307, 24;
mov.u64 %rd367, -1;
shl.b64 %rd368, %rd367, %r308;
xor.b64 %rd122, %rd368, -16777216;
mov.u32 %r908, -1;
shl.b32 %r909, %r908, %r307;
not.b32 %r910, %r909;
cvt.u64.u32 %rd123, %r910;
mov.u32 %r1468, 0;
mov.u32 %r1469, %r2;
mov.u32 %r1476, %r1468;
$L__BB1_183:
setp.gt.u32 %p124, %r1469, 2047;
@%p124 bra $L__BB1_205;
mov.u32 %r912, 2047;
sub.s32 %r913, %r912, %r2;
sub.s32 %r313, %r913, %r1468;
shr.u32 %r914, %r313, 7;
add.s32 %r915, %r914, 1;
and.b32 %r314, %r915, 3;
setp.eq.s32 %p125, %r314, 0;
mov.u32 %r1471, %r1469;
@%p125 bra $L__BB1_194;
mul.lo.s32 %r315, %r1469, %r308;
and.b32 %r316, %r315, 63;
shr.u32 %r916, %r315, 3;
and.b32 %r917, %r916, 536870904;
add.s32 %r919, %r472, %r917;
ld.shared.u64 %rd369, [%r919+8200];
shr.u64 %rd516, %rd369, %r316;
add.s32 %r920, %r316, %r308;
setp.lt.u32 %p126, %r920, 65;
@%p126 bra $L__BB1_187;
mov.u32 %r921, 64;
sub.s32 %r922, %r921, %r316;
add.s32 %r1156, %r919, 8200;
ld.shared.u64 %rd370, [%r1156+8];
shl.b64 %rd371, %rd370, %r922;
or.b64 %rd516, %rd371, %rd516;
$L__BB1_187:
and.b64 %rd372, %rd516, %rd122;
shr.u64 %rd373, %rd372, 24;
setp.eq.s64 %p127, %rd373, %rd123;
selp.u32 %r923, 1, 0, %p127;
add.s32 %r1476, %r1476, %r923;
add.s32 %r1471, %r1469, 128;
setp.eq.s32 %p128, %r314, 1;
@%p128 bra $L__BB1_194;
cvt.u32.u64 %r1342, %rd365;
and.b32 %r1341, %r1342, 255;
add.s32 %r1340, %r1341, 24;
mul.lo.s32 %r1339, %r1469, %r1340;
shl.b32 %r320, %r1340, 7;
add.s32 %r321, %r1339, %r320;
and.b32 %r322, %r321, 63;
shr.u32 %r924, %r321, 3;
and.b32 %r925, %r924, 536870904;
add.s32 %r927, %r472, %r925;
ld.shared.u64 %rd374, [%r927+8200];
shr.u64 %rd517, %rd374, %r322;
add.s32 %r928, %r322, %r1340;
setp.lt.u32 %p129, %r928, 65;
@%p129 bra $L__BB1_190;
mov.u32 %r929, 64;
sub.s32 %r930, %r929, %r322;
add.s32 %r1157, %r927, 8200;
ld.shared.u64 %rd375, [%r1157+8];
shl.b64 %rd376, %rd375, %r930;
or.b64 %rd517, %rd376, %rd517;
$L__BB1_190:
and.b64 %rd377, %rd517, %rd122;
shr.u64 %rd378, %rd377, 24;
setp.eq.s64 %p130, %rd378, %rd123;
selp.u32 %r931, 1, 0, %p130;
add.s32 %r1476, %r1476, %r931;
add.s32 %r1471, %r1469, 256;
setp.eq.s32 %p131, %r314, 2;
@%p131 bra $L__BB1_194;
shl.b32 %r1349, %r1340, 7;
cvt.u32.u64 %r1348, %rd365;
and.b32 %r1347, %r1348, 255;
add.s32 %r1346, %r1347, 24;
shl.b32 %r1345, %r1346, 7;
mul.lo.s32 %r1344, %r1469, %r1346;
add.s32 %r1343, %r1344, %r1345;
add.s32 %r932, %r1343, %r1345;
and.b32 %r326, %r932, 63;
shr.u32 %r933, %r932, 3;
and.b32 %r934, %r933, 536870904;
add.s32 %r936, %r472, %r934;
ld.shared.u64 %rd379, [%r936+8200];
shr.u64 %rd518, %rd379, %r326;
add.s32 %r937, %r326, %r308;
setp.lt.u32 %p132, %r937, 65;
@%p132 bra $L__BB1_193;
mov.u32 %r938, 64;
sub.s32 %r939, %r938, %r326;
add.s32 %r1158, %r936, 8200;
ld.shared.u64 %rd380, [%r1158+8];
shl.b64 %rd381, %rd380, %r939;
or.b64 %rd518, %rd381, %rd518;
$L__BB1_193:
and.b64 %rd382, %rd518, %rd122;
shr.u64 %rd383, %rd382, 24;
setp.eq.s64 %p133, %rd383, %rd123;
selp.u32 %r940, 1, 0, %p133;
add.s32 %r1476, %r1476, %r940;
add.s32 %r1471, %r1469, 384;
$L__BB1_194:
setp.lt.u32 %p134, %r313, 384;
@%p134 bra $L__BB1_205;
cvt.u32.u64 %r1209, %rd365;
add.s32 %r1208, %r1209, 24;
mul.lo.s32 %r941, %r1208, %r1471;
and.b32 %r942, %r941, 63;
mov.u32 %r943, 64;
sub.s32 %r944, %r943, %r942;
cvt.u64.u32 %rd134, %r944;
$L__BB1_196:
cvt.u32.u64 %r1213, %rd365;
and.b32 %r1212, %r1213, 255;
add.s32 %r1211, %r1212, 24;
add.s32 %r1210, %r942, %r1211;
cvt.u64.u32 %rd479, %r942;
mul.lo.s32 %r336, %r1471, %r1211;
shr.u32 %r945, %r336, 3;
and.b32 %r946, %r945, 536870904;
add.s32 %r948, %r472, %r946;
ld.shared.u64 %rd384, [%r948+8200];
cvt.u32.u64 %r949, %rd479;
shr.u64 %rd519, %rd384, %r949;
setp.lt.u32 %p135, %r1210, 65;
@%p135 bra $L__BB1_198;
add.s32 %r1159, %r948, 8200;
ld.shared.u64 %rd385, [%r1159+8];
cvt.u32.u64 %r950, %rd134;
shl.b64 %rd386, %rd385, %r950;
or.b64 %rd519, %rd386, %rd519;
$L__BB1_198:
cvt.u32.u64 %r1216, %rd365;
and.b32 %r1215, %r1216, 255;
add.s32 %r1214, %r1215, 24;
and.b64 %rd387, %rd519, %rd122;
shr.u64 %rd388, %rd387, 24;
setp.eq.s64 %p136, %rd388, %rd123;
selp.u32 %r951, 1, 0, %p136;
add.s32 %r338, %r1476, %r951;
shl.b32 %r339, %r1214, 7;
add.s32 %r340, %r336, %r339;
shr.u32 %r952, %r340, 3;
and.b32 %r953, %r952, 536870904;
add.s32 %r955, %r472, %r953;
ld.shared.u64 %rd389, [%r955+8200];
shr.u64 %rd520, %rd389, %r949;
@%p135 bra $L__BB1_200;
add.s32 %r1160, %r955, 8200;
ld.shared.u64 %rd390, [%r1160+8];
cvt.u32.u64 %r957, %rd134;
shl.b64 %rd391, %rd390, %r957;
or.b64 %rd520, %rd391, %rd520;
$L__BB1_200:
cvt.u32.u64 %r1198, %rd365;
and.b32 %r1197, %r1198, 255;
add.s32 %r1196, %r1197, 24;
shl.b32 %r1195, %r1196, 7;
and.b64 %rd392, %rd520, %rd122;
shr.u64 %rd393, %rd392, 24;
setp.eq.s64 %p138, %rd393, %rd123;
selp.u32 %r958, 1, 0, %p138;
add.s32 %r342, %r338, %r958;
add.s32 %r343, %r340, %r1195;
shr.u32 %r959, %r343, 3;
and.b32 %r960, %r959, 536870904;
add.s32 %r962, %r472, %r960;
ld.shared.u64 %rd394, [%r962+8200];
shr.u64 %rd521, %rd394, %r949;
@%p135 bra $L__BB1_202;
add.s32 %r1161, %r962, 8200;
ld.shared.u64 %rd395, [%r1161+8];
cvt.u32.u64 %r964, %rd134;
shl.b64 %rd396, %rd395, %r964;
or.b64 %rd521, %rd396, %rd521;
$L__BB1_202:
cvt.u32.u64 %r1202, %rd365;
and.b32 %r1201, %r1202, 255;
add.s32 %r1200, %r1201, 24;
shl.b32 %r1199, %r1200, 7;
and.b64 %rd397, %rd521, %rd122;
shr.u64 %rd398, %rd397, 24;
setp.eq.s64 %p140, %rd398, %rd123;
selp.u32 %r965, 1, 0, %p140;
add.s32 %r345, %r342, %r965;
add.s32 %r966, %r343, %r1199;
shr.u32 %r967, %r966, 3;
and.b32 %r968, %r967, 536870904;
add.s32 %r970, %r472, %r968;
ld.shared.u64 %rd399, [%r970+8200];
shr.u64 %rd522, %rd399, %r949;
@%p135 bra $L__BB1_204;
add.s32 %r1162, %r970, 8200;
ld.shared.u64 %rd400, [%r1162+8];
cvt.u32.u64 %r972, %rd134;
shl.b64 %rd401, %rd400, %r972;
or.b64 %rd522, %rd401, %rd522;
$L__BB1_204:
and.b64 %rd402, %rd522, %rd122;
shr.u64 %rd403, %rd402, 24;
setp.eq.s64 %p142, %rd403, %rd123;
selp.u32 %r973, 1, 0, %p142;
add.s32 %r1476, %r345, %r973;
add.s32 %r1471, %r1471, 512;
setp.lt.u32 %p143, %r1471, 2048;
@%p143 bra $L__BB1_196;
$L__BB1_205:
add.s32 %r1469, %r1469, 1;
setp.lt.u32 %p144, %r1469, %r3;
add.s32 %r1468, %r1468, 1;
@%p144 bra $L__BB1_183;
$L__BB1_206:
cvt.u64.u32 %rd523, %r1476;
$L__BB1_207:
cvt.u32.u64 %r1204, %rd365;
and.b32 %r1203, %r1204, 255;
shl.b32 %r974, %r1203, 8;
add.s32 %r976, %r472, %r974;
{
.reg .b32 temp_param_reg;
.param .b32 param0;
st.param.b32 [param0+0], 0;
.param .b64 param1;
st.param.b64 [param1+0], %rd523;
.param .align 8 .b8 retval0[16];
call.uni (retval0), 
_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl, 
(
param0, 
param1
);
ld.param.b64 %rd404, [retval0+0];
ld.param.b64 %rd405, [retval0+8];
}
cvt.u32.u64 %r977, %rd404;
add.s32 %r978, %r976, %r977;
add.s32 %r1491, %r978, 14344;
setp.ge.u32 %p145, %r2, %r3;
@%p145 bra $L__BB1_266;
cvt.u32.u64 %r1207, %rd365;
cvt.u32.u64 %r1206, %rd365;
and.b32 %r1205, %r1206, 255;
add.s32 %r354, %r1205, 24;
mov.u64 %rd406, -1;
shl.b64 %rd407, %rd406, %r354;
xor.b64 %rd149, %rd407, 4294967295;
mov.u32 %r980, -1;
shl.b32 %r981, %r980, %r1205;
not.b32 %r355, %r981;
mov.u32 %r1478, 0;
mov.u32 %r1479, %r2;
$L__BB1_209:
setp.gt.u32 %p146, %r1479, 2047;
@%p146 bra $L__BB1_252;
mov.u32 %r983, 2047;
sub.s32 %r984, %r983, %r2;
sub.s32 %r360, %r984, %r1478;
shr.u32 %r985, %r360, 7;
add.s32 %r986, %r985, 1;
and.b32 %r361, %r986, 3;
setp.eq.s32 %p147, %r361, 0;
mov.u32 %r1487, %r1479;
@%p147 bra $L__BB1_229;
cvt.u32.u64 %r1358, %rd365;
and.b32 %r1357, %r1358, 255;
add.s32 %r1356, %r1357, 24;
mul.lo.s32 %r362, %r1479, %r1356;
and.b32 %r363, %r362, 63;
shr.u32 %r987, %r362, 3;
and.b32 %r988, %r987, 536870904;
add.s32 %r990, %r472, %r988;
ld.shared.u64 %rd408, [%r990+8200];
shr.u64 %rd524, %rd408, %r363;
add.s32 %r991, %r363, %r1356;
setp.lt.u32 %p148, %r991, 65;
@%p148 bra $L__BB1_213;
mov.u32 %r992, 64;
sub.s32 %r993, %r992, %r363;
add.s32 %r1163, %r990, 8200;
ld.shared.u64 %rd409, [%r1163+8];
shl.b64 %rd410, %rd409, %r993;
or.b64 %rd524, %rd410, %rd524;
$L__BB1_213:
cvt.u32.u64 %r994, %rd149;
cvt.u32.u64 %r995, %rd524;
and.b32 %r365, %r995, %r994;
shr.u32 %r366, %r365, 24;
setp.eq.s32 %p149, %r366, %r355;
@%p149 bra $L__BB1_215;
bra.uni $L__BB1_214;
$L__BB1_215:
add.s32 %r368, %r1491, 1;
ld.shared.u8 %r1482, [%r1491];
mov.u32 %r1491, %r368;
bra.uni $L__BB1_216;
$L__BB1_214:
add.s32 %r1482, %r366, %r305;
$L__BB1_216:
shr.u32 %r996, %r365, 15;
and.b32 %r997, %r996, 130816;
or.b32 %r998, %r1482, %r997;
and.b32 %r999, %r365, 8388607;
bfi.b32 %r1000, %r998, %r999, 23, 9;
shl.b32 %r1001, %r1479, 2;
add.s32 %r372, %r472, %r1001;
st.shared.u32 [%r372], %r1000;
add.s32 %r1487, %r1479, 128;
setp.eq.s32 %p150, %r361, 1;
@%p150 bra $L__BB1_229;
cvt.u32.u64 %r1353, %rd365;
and.b32 %r1352, %r1353, 255;
add.s32 %r1351, %r1352, 24;
mul.lo.s32 %r1350, %r1479, %r1351;
shl.b32 %r374, %r1351, 7;
add.s32 %r375, %r1350, %r374;
and.b32 %r376, %r375, 63;
shr.u32 %r1003, %r375, 3;
and.b32 %r1004, %r1003, 536870904;
add.s32 %r1006, %r472, %r1004;
ld.shared.u64 %rd411, [%r1006+8200];
shr.u64 %rd525, %rd411, %r376;
add.s32 %r1007, %r376, %r1351;
setp.lt.u32 %p151, %r1007, 65;
@%p151 bra $L__BB1_219;
mov.u32 %r1008, 64;
sub.s32 %r1009, %r1008, %r376;
add.s32 %r1164, %r1006, 8200;
ld.shared.u64 %rd412, [%r1164+8];
shl.b64 %rd413, %rd412, %r1009;
or.b64 %rd525, %rd413, %rd525;
$L__BB1_219:
cvt.u32.u64 %r1011, %rd525;
and.b32 %r378, %r1011, %r994;
shr.u32 %r379, %r378, 24;
setp.eq.s32 %p152, %r379, %r355;
@%p152 bra $L__BB1_221;
bra.uni $L__BB1_220;
$L__BB1_221:
add.s32 %r381, %r1491, 1;
ld.shared.u8 %r1484, [%r1491];
mov.u32 %r1491, %r381;
bra.uni $L__BB1_222;
$L__BB1_220:
add.s32 %r1484, %r379, %r305;
$L__BB1_222:
shl.b32 %r1360, %r1479, 2;
add.s32 %r1359, %r472, %r1360;
shr.u32 %r1012, %r378, 15;
and.b32 %r1013, %r1012, 130816;
or.b32 %r1014, %r1484, %r1013;
and.b32 %r1015, %r378, 8388607;
bfi.b32 %r1016, %r1014, %r1015, 23, 9;
st.shared.u32 [%r1359+512], %r1016;
add.s32 %r1487, %r1479, 256;
setp.eq.s32 %p153, %r361, 2;
@%p153 bra $L__BB1_229;
cvt.u32.u64 %r1379, %rd365;
and.b32 %r1378, %r1379, 255;
add.s32 %r1377, %r1378, 24;
shl.b32 %r1367, %r1351, 7;
cvt.u32.u64 %r1366, %rd365;
and.b32 %r1365, %r1366, 255;
add.s32 %r1364, %r1365, 24;
shl.b32 %r1363, %r1364, 7;
mul.lo.s32 %r1362, %r1479, %r1364;
add.s32 %r1361, %r1362, %r1363;
add.s32 %r1017, %r1361, %r1363;
and.b32 %r386, %r1017, 63;
shr.u32 %r1018, %r1017, 3;
and.b32 %r1019, %r1018, 536870904;
add.s32 %r1021, %r472, %r1019;
ld.shared.u64 %rd414, [%r1021+8200];
shr.u64 %rd526, %rd414, %r386;
add.s32 %r1022, %r386, %r1377;
setp.lt.u32 %p154, %r1022, 65;
@%p154 bra $L__BB1_225;
mov.u32 %r1023, 64;
sub.s32 %r1024, %r1023, %r386;
add.s32 %r1165, %r1021, 8200;
ld.shared.u64 %rd415, [%r1165+8];
shl.b64 %rd416, %rd415, %r1024;
or.b64 %rd526, %rd416, %rd526;
$L__BB1_225:
cvt.u32.u64 %r1026, %rd526;
and.b32 %r388, %r1026, %r994;
shr.u32 %r389, %r388, 24;
setp.eq.s32 %p155, %r389, %r355;
@%p155 bra $L__BB1_227;
bra.uni $L__BB1_226;
$L__BB1_227:
add.s32 %r391, %r1491, 1;
ld.shared.u8 %r1486, [%r1491];
mov.u32 %r1491, %r391;
bra.uni $L__BB1_228;
$L__BB1_226:
add.s32 %r1486, %r389, %r305;
$L__BB1_228:
shl.b32 %r1369, %r1479, 2;
add.s32 %r1368, %r472, %r1369;
shr.u32 %r1027, %r388, 15;
and.b32 %r1028, %r1027, 130816;
or.b32 %r1029, %r1486, %r1028;
and.b32 %r1030, %r388, 8388607;
bfi.b32 %r1031, %r1029, %r1030, 23, 9;
st.shared.u32 [%r1368+1024], %r1031;
add.s32 %r1487, %r1479, 384;
$L__BB1_229:
setp.lt.u32 %p156, %r360, 384;
@%p156 bra $L__BB1_252;
cvt.u32.u64 %r1382, %rd365;
and.b32 %r1381, %r1382, 255;
add.s32 %r1380, %r1381, 24;
cvt.u32.u64 %r1355, %rd365;
add.s32 %r1354, %r1355, 24;
mul.lo.s32 %r1032, %r1354, %r1487;
and.b32 %r1033, %r1032, 63;
add.s32 %r399, %r1033, %r1380;
mov.u32 %r1034, 64;
sub.s32 %r1035, %r1034, %r1033;
cvt.u64.u32 %rd160, %r1035;
shl.b32 %r1036, %r1487, 2;
add.s32 %r1492, %r472, %r1036;
$L__BB1_231:
cvt.u32.u64 %r1376, %rd365;
and.b32 %r1375, %r1376, 255;
add.s32 %r1374, %r1375, 24;
cvt.u64.u32 %rd482, %r1033;
mul.lo.s32 %r404, %r1487, %r1374;
shr.u32 %r1038, %r404, 3;
and.b32 %r1039, %r1038, 536870904;
add.s32 %r1041, %r472, %r1039;
ld.shared.u64 %rd417, [%r1041+8200];
cvt.u32.u64 %r1042, %rd482;
shr.u64 %rd527, %rd417, %r1042;
setp.lt.u32 %p157, %r399, 65;
@%p157 bra $L__BB1_233;
add.s32 %r1166, %r1041, 8200;
ld.shared.u64 %rd418, [%r1166+8];
cvt.u32.u64 %r1043, %rd160;
shl.b64 %rd419, %rd418, %r1043;
or.b64 %rd527, %rd419, %rd527;
$L__BB1_233:
cvt.u32.u64 %r1044, %rd149;
cvt.u32.u64 %r1045, %rd527;
and.b32 %r406, %r1045, %r1044;
shr.u32 %r407, %r406, 24;
setp.eq.s32 %p158, %r407, %r355;
@%p158 bra $L__BB1_235;
bra.uni $L__BB1_234;
$L__BB1_235:
add.s32 %r409, %r1491, 1;
ld.shared.u8 %r1494, [%r1491];
mov.u32 %r1491, %r409;
bra.uni $L__BB1_236;
$L__BB1_234:
add.s32 %r1494, %r407, %r305;
$L__BB1_236:
cvt.u32.u64 %r1373, %rd365;
and.b32 %r1372, %r1373, 255;
add.s32 %r1371, %r1372, 24;
mul.lo.s32 %r1370, %r1487, %r1371;
shr.u32 %r1046, %r406, 15;
and.b32 %r1047, %r1046, 130816;
or.b32 %r1048, %r1494, %r1047;
and.b32 %r1049, %r406, 8388607;
bfi.b32 %r1050, %r1048, %r1049, 23, 9;
st.shared.u32 [%r1492], %r1050;
shl.b32 %r413, %r1371, 7;
add.s32 %r414, %r1370, %r413;
shr.u32 %r1051, %r414, 3;
and.b32 %r1052, %r1051, 536870904;
add.s32 %r1054, %r472, %r1052;
ld.shared.u64 %rd420, [%r1054+8200];
shr.u64 %rd528, %rd420, %r1042;
@%p157 bra $L__BB1_238;
add.s32 %r1167, %r1054, 8200;
ld.shared.u64 %rd421, [%r1167+8];
cvt.u32.u64 %r1056, %rd160;
shl.b64 %rd422, %rd421, %r1056;
or.b64 %rd528, %rd422, %rd528;
$L__BB1_238:
cvt.u32.u64 %r1058, %rd528;
and.b32 %r416, %r1058, %r1044;
shr.u32 %r417, %r416, 24;
setp.eq.s32 %p160, %r417, %r355;
@%p160 bra $L__BB1_240;
bra.uni $L__BB1_239;
$L__BB1_240:
add.s32 %r419, %r1491, 1;
ld.shared.u8 %r1496, [%r1491];
mov.u32 %r1491, %r419;
bra.uni $L__BB1_241;
$L__BB1_239:
add.s32 %r1496, %r417, %r305;
$L__BB1_241:
shl.b32 %r1389, %r1371, 7;
cvt.u32.u64 %r1388, %rd365;
and.b32 %r1387, %r1388, 255;
add.s32 %r1386, %r1387, 24;
shl.b32 %r1385, %r1386, 7;
mul.lo.s32 %r1384, %r1487, %r1386;
add.s32 %r1383, %r1384, %r1385;
shr.u32 %r1059, %r416, 15;
and.b32 %r1060, %r1059, 130816;
or.b32 %r1061, %r1496, %r1060;
and.b32 %r1062, %r416, 8388607;
bfi.b32 %r1063, %r1061, %r1062, 23, 9;
st.shared.u32 [%r1492+512], %r1063;
add.s32 %r423, %r1383, %r1385;
shr.u32 %r1064, %r423, 3;
and.b32 %r1065, %r1064, 536870904;
add.s32 %r1067, %r472, %r1065;
ld.shared.u64 %rd423, [%r1067+8200];
shr.u64 %rd529, %rd423, %r1042;
@%p157 bra $L__BB1_243;
add.s32 %r1168, %r1067, 8200;
ld.shared.u64 %rd424, [%r1168+8];
cvt.u32.u64 %r1069, %rd160;
shl.b64 %rd425, %rd424, %r1069;
or.b64 %rd529, %rd425, %rd529;
$L__BB1_243:
cvt.u32.u64 %r1071, %rd529;
and.b32 %r425, %r1071, %r1044;
shr.u32 %r426, %r425, 24;
setp.eq.s32 %p162, %r426, %r355;
@%p162 bra $L__BB1_245;
bra.uni $L__BB1_244;
$L__BB1_245:
add.s32 %r428, %r1491, 1;
ld.shared.u8 %r1498, [%r1491];
mov.u32 %r1491, %r428;
bra.uni $L__BB1_246;
$L__BB1_244:
add.s32 %r1498, %r426, %r305;
$L__BB1_246:
cvt.u32.u64 %r1393, %rd365;
and.b32 %r1392, %r1393, 255;
add.s32 %r1391, %r1392, 24;
shl.b32 %r1390, %r1391, 7;
shr.u32 %r1072, %r425, 15;
and.b32 %r1073, %r1072, 130816;
or.b32 %r1074, %r1498, %r1073;
and.b32 %r1075, %r425, 8388607;
bfi.b32 %r1076, %r1074, %r1075, 23, 9;
st.shared.u32 [%r1492+1024], %r1076;
add.s32 %r1077, %r423, %r1390;
shr.u32 %r1078, %r1077, 3;
and.b32 %r1079, %r1078, 536870904;
add.s32 %r1081, %r472, %r1079;
ld.shared.u64 %rd426, [%r1081+8200];
shr.u64 %rd530, %rd426, %r1042;
@%p157 bra $L__BB1_248;
add.s32 %r1169, %r1081, 8200;
ld.shared.u64 %rd427, [%r1169+8];
cvt.u32.u64 %r1083, %rd160;
shl.b64 %rd428, %rd427, %r1083;
or.b64 %rd530, %rd428, %rd530;
$L__BB1_248:
cvt.u32.u64 %r1085, %rd530;
and.b32 %r433, %r1085, %r1044;
shr.u32 %r434, %r433, 24;
setp.eq.s32 %p164, %r434, %r355;
@%p164 bra $L__BB1_250;
bra.uni $L__BB1_249;
$L__BB1_250:
add.s32 %r436, %r1491, 1;
ld.shared.u8 %r1500, [%r1491];
mov.u32 %r1491, %r436;
bra.uni $L__BB1_251;
$L__BB1_249:
add.s32 %r1500, %r434, %r305;
$L__BB1_251:
shr.u32 %r1086, %r433, 15;
and.b32 %r1087, %r1086, 130816;
or.b32 %r1088, %r1500, %r1087;
and.b32 %r1089, %r433, 8388607;
bfi.b32 %r1090, %r1088, %r1089, 23, 9;
add.s32 %r440, %r1492, 2048;
st.shared.u32 [%r1492+1536], %r1090;
add.s32 %r1487, %r1487, 512;
setp.lt.u32 %p165, %r1487, 2048;
mov.u32 %r1492, %r440;
@%p165 bra $L__BB1_231;
$L__BB1_252:
add.s32 %r1479, %r1479, 1;
setp.lt.u32 %p166, %r1479, %r3;
add.s32 %r1478, %r1478, 1;
@%p166 bra $L__BB1_209;
$L__BB1_266:
shr.u64 %rd473, %rd184, 13;
ld.param.u64 %rd472, [ferry_decode_blocks_param_0+8];
ld.param.u64 %rd471, [ferry_decode_blocks_param_0+24];
{ .reg .b64 %tmp;
cvt.u64.u32 %tmp, %r472;
cvta.shared.u64 %rd470, %tmp; }
shl.b64 %rd469, %rd483, 13;
add.s64 %rd468, %rd469, %rd184;
and.b64 %rd467, %rd468, -8192;
bar.sync 0;
sub.s64 %rd450, %rd184, %rd467;
min.u64 %rd451, %rd450, 8192;
cvt.u32.u64 %r1120, %rd451;
setp.eq.s64 %p175, %rd483, 0;
selp.b32 %r1121, %r1120, 0, %p175;
cvt.u64.u32 %rd452, %r1121;
add.s64 %rd454, %rd470, %rd452;
sub.s64 %rd455, %rd467, %rd184;
add.s64 %rd456, %rd455, %rd452;
add.s64 %rd457, %rd471, %rd456;
sub.s64 %rd458, %rd472, %rd467;
min.u64 %rd459, %rd458, 8192;
cvt.u32.u64 %r1123, %rd459;
sub.s32 %r1124, %r1123, %r1121;
{
.reg .b32 temp_param_reg;
.param .b64 param0;
st.param.b64 [param0+0], %rd454;
.param .b64 param1;
st.param.b64 [param1+0], %rd457;
.param .b32 param2;
st.param.b32 [param2+0], %r1124;
call.uni 
_ZN5ferry6detail20copy_by_thread_blockEPKvPvj, 
(
param0, 
param1, 
param2
);
}
bar.sync 0;
mov.u32 %r1125, %nctaid.x;
cvt.u64.u32 %rd460, %r1125;
add.s64 %rd483, %rd483, %rd460;
mov.u64 %rd462, 1;
sub.s64 %rd463, %rd462, %rd473;
add.s64 %rd466, %rd463, %rd194;
setp.lt.u64 %p176, %rd483, %rd466;
@%p176 bra $L__BB1_2;
$L__BB1_267:
ret;
}
.func _ZN5ferry6detail20copy_by_thread_blockEPKvPvj(
.param .b64 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_0,
.param .b64 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_1,
.param .b32 _ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_2
)
{
.reg .pred %p<33>;
.reg .b16 %rs<17>;
.reg .b32 %r<133>;
.reg .b64 %rd<66>;
ld.param.u64 %rd14, [_ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_0];
ld.param.u64 %rd15, [_ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_1];
ld.param.u32 %r70, [_ZN5ferry6detail20copy_by_thread_blockEPKvPvj_param_2];
or.b64 %rd16, %rd15, %rd14;
cvt.u64.u32 %rd17, %r70;
or.b64 %rd1, %rd16, %rd17;
and.b64 %rd18, %rd1, 15;
setp.eq.s64 %p1, %rd18, 0;
@%p1 bra $L__BB2_40;
and.b64 %rd19, %rd1, 3;
setp.eq.s64 %p2, %rd19, 0;
@%p2 bra $L__BB2_21;
mov.u32 %r1, %tid.x;
setp.ge.u32 %p3, %r1, %r70;
@%p3 bra $L__BB2_59;
add.s32 %r110, %r1, 384;
$L__BB2_4:
.pragma "nounroll";
add.s32 %r4, %r110, -384;
setp.ge.u32 %p4, %r4, %r70;
mov.u16 %rs14, 0;
mov.u16 %rs13, %rs14;
@%p4 bra $L__BB2_6;
cvt.u64.u32 %rd20, %r4;
add.s64 %rd21, %rd14, %rd20;
ld.u8 %rs13, [%rd21];
$L__BB2_6:
add.s32 %r5, %r110, -256;
add.s32 %r6, %r4, 128;
setp.ge.u32 %p5, %r6, %r70;
@%p5 bra $L__BB2_8;
cvt.u64.u32 %rd22, %r5;
add.s64 %rd23, %rd14, %rd22;
ld.u8 %rs14, [%rd23];
$L__BB2_8:
add.s32 %r7, %r110, -128;
add.s32 %r8, %r6, 128;
setp.ge.u32 %p6, %r8, %r70;
mov.u16 %rs16, 0;
mov.u16 %rs15, %rs16;
@%p6 bra $L__BB2_10;
cvt.u64.u32 %rd24, %r7;
add.s64 %rd25, %rd14, %rd24;
ld.u8 %rs15, [%rd25];
$L__BB2_10:
setp.ge.u32 %p7, %r110, %r70;
@%p7 bra $L__BB2_12;
cvt.u64.u32 %rd26, %r110;
add.s64 %rd27, %rd14, %rd26;
ld.u8 %rs16, [%rd27];
$L__BB2_12:
@%p4 bra $L__BB2_14;
cvt.u64.u32 %rd28, %r4;
add.s64 %rd29, %rd15, %rd28;
st.u8 [%rd29], %rs13;
$L__BB2_14:
@%p5 bra $L__BB2_16;
cvt.u64.u32 %rd30, %r5;
add.s64 %rd31, %rd15, %rd30;
st.u8 [%rd31], %rs14;
$L__BB2_16:
@%p6 bra $L__BB2_18;
cvt.u64.u32 %rd32, %r7;
add.s64 %rd33, %rd15, %rd32;
st.u8 [%rd33], %rs15;
$L__BB2_18:
@%p7 bra $L__BB2_20;
cvt.u64.u32 %rd34, %r110;
add.s64 %rd35, %rd15, %rd34;
st.u8 [%rd35], %rs16;
$L__BB2_20:
add.s32 %r9, %r110, 512;
add.s32 %r71, %r110, 128;
setp.lt.u32 %p12, %r71, %r70;
mov.u32 %r110, %r9;
@%p12 bra $L__BB2_4;
bra.uni $L__BB2_59;
$L__BB2_40:
shr.u32 %r28, %r70, 4;
mov.u32 %r29, %tid.x;
setp.ge.u32 %p23, %r29, %r28;
@%p23 bra $L__BB2_59;
add.s32 %r116, %r29, 384;
mul.wide.u32 %rd49, %r29, 16;
add.s64 %rd65, %rd15, %rd49;
add.s64 %rd64, %rd14, %rd49;
$L__BB2_42:
.pragma "nounroll";
add.s32 %r32, %r116, -384;
setp.ge.u32 %p24, %r32, %r28;
mov.u32 %r121, 0;
mov.u32 %r117, %r121;
mov.u32 %r118, %r121;
mov.u32 %r119, %r121;
mov.u32 %r120, %r121;
@%p24 bra $L__BB2_44;
ld.v4.u32 {%r120, %r119, %r118, %r117}, [%rd64];
$L__BB2_44:
add.s32 %r41, %r116, -256;
add.s32 %r42, %r32, 128;
setp.ge.u32 %p25, %r42, %r28;
mov.u32 %r122, %r121;
mov.u32 %r123, %r121;
mov.u32 %r124, %r121;
@%p25 bra $L__BB2_46;
mul.wide.u32 %rd50, %r41, 16;
add.s64 %rd51, %rd14, %rd50;
ld.v4.u32 {%r124, %r123, %r122, %r121}, [%rd51];
$L__BB2_46:
add.s32 %r51, %r116, -128;
add.s32 %r52, %r42, 128;
setp.ge.u32 %p26, %r52, %r28;
mov.u32 %r129, 0;
mov.u32 %r125, %r129;
mov.u32 %r126, %r129;
mov.u32 %r127, %r129;
mov.u32 %r128, %r129;
@%p26 bra $L__BB2_48;
mul.wide.u32 %rd52, %r51, 16;
add.s64 %rd53, %rd14, %rd52;
ld.v4.u32 {%r128, %r127, %r126, %r125}, [%rd53];
$L__BB2_48:
setp.ge.u32 %p27, %r116, %r28;
mov.u32 %r130, %r129;
mov.u32 %r131, %r129;
mov.u32 %r132, %r129;
@%p27 bra $L__BB2_50;
mul.wide.u32 %rd54, %r116, 16;
add.s64 %rd55, %rd14, %rd54;
ld.v4.u32 {%r132, %r131, %r130, %r129}, [%rd55];
$L__BB2_50:
@%p24 bra $L__BB2_52;
st.v4.u32 [%rd65], {%r120, %r119, %r118, %r117};
$L__BB2_52:
@%p25 bra $L__BB2_54;
mul.wide.u32 %rd56, %r41, 16;
add.s64 %rd57, %rd15, %rd56;
st.v4.u32 [%rd57], {%r124, %r123, %r122, %r121};
$L__BB2_54:
@%p26 bra $L__BB2_56;
mul.wide.u32 %rd58, %r51, 16;
add.s64 %rd59, %rd15, %rd58;
st.v4.u32 [%rd59], {%r128, %r127, %r126, %r125};
$L__BB2_56:
@%p27 bra $L__BB2_58;
mul.wide.u32 %rd60, %r116, 16;
add.s64 %rd61, %rd15, %rd60;
st.v4.u32 [%rd61], {%r132, %r131, %r130, %r129};
$L__BB2_58:
add.s32 %r69, %r116, 512;
add.s64 %rd65, %rd65, 8192;
add.s64 %rd64, %rd64, 8192;
add.s32 %r109, %r116, 128;
setp.lt.u32 %p32, %r109, %r28;
mov.u32 %r116, %r69;
@%p32 bra $L__BB2_42;
bra.uni $L__BB2_59;
$L__BB2_21:
shr.u32 %r10, %r70, 2;
mov.u32 %r11, %tid.x;
setp.ge.u32 %p13, %r11, %r10;
@%p13 bra $L__BB2_59;
add.s32 %r111, %r11, 384;
mul.wide.u32 %rd36, %r11, 4;
add.s64 %rd63, %rd15, %rd36;
add.s64 %rd62, %rd14, %rd36;
$L__BB2_23:
.pragma "nounroll";
add.s32 %r14, %r111, -384;
setp.ge.u32 %p14, %r14, %r10;
mov.u32 %r113, 0;
mov.u32 %r112, %r113;
@%p14 bra $L__BB2_25;
ld.u32 %r112, [%rd62];
$L__BB2_25:
add.s32 %r17, %r111, -256;
add.s32 %r18, %r14, 128;
setp.ge.u32 %p15, %r18, %r10;
@%p15 bra $L__BB2_27;
mul.wide.u32 %rd37, %r17, 4;
add.s64 %rd38, %rd14, %rd37;
ld.u32 %r113, [%rd38];
$L__BB2_27:
add.s32 %r21, %r111, -128;
add.s32 %r22, %r18, 128;
setp.ge.u32 %p16, %r22, %r10;
mov.u32 %r115, 0;
mov.u32 %r114, %r115;
@%p16 bra $L__BB2_29;
mul.wide.u32 %rd39, %r21, 4;
add.s64 %rd40, %rd14, %rd39;
ld.u32 %r114, [%rd40];
$L__BB2_29:
setp.ge.u32 %p17, %r111, %r10;
@%p17 bra $L__BB2_31;
mul.wide.u32 %rd41, %r111, 4;
add.s64 %rd42, %rd14, %rd41;
ld.u32 %r115, [%rd42];
$L__BB2_31:
@%p14 bra $L__BB2_33;
st.u32 [%rd63], %r112;
$L__BB2_33:
@%p15 bra $L__BB2_35;
mul.wide.u32 %rd43, %r17, 4;
add.s64 %rd44, %rd15, %rd43;
st.u32 [%rd44], %r113;
$L__BB2_35:
@%p16 bra $L__BB2_37;
mul.wide.u32 %rd45, %r21, 4;
add.s64 %rd46, %rd15, %rd45;
st.u32 [%rd46], %r114;
$L__BB2_37:
@%p17 bra $L__BB2_39;
mul.wide.u32 %rd47, %r111, 4;
add.s64 %rd48, %rd15, %rd47;
st.u32 [%rd48], %r115;
$L__BB2_39:
add.s32 %r27, %r111, 512;
add.s64 %rd63, %rd63, 2048;
add.s64 %rd62, %rd62, 2048;
add.s32 %r76, %r111, 128;
setp.lt.u32 %p22, %r76, %r10;
mov.u32 %r111, %r27;
@%p22 bra $L__BB2_23;
$L__BB2_59:
ret;
}
.func (.param .align 8 .b8 func_retval0[16]) _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl(
.param .b32 _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_0,
.param .b64 _ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_1
)
{
.reg .pred %p<49>;
.reg .b16 %rs<2>;
.reg .b32 %r<39>;
.reg .b64 %rd<56>;
.shared .align 8 .b8 _ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp[32];
ld.param.u8 %rs1, [_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_0];
ld.param.u64 %rd3, [_ZN5ferry6detail17scan_thread_blockENS0_9reductionEl_param_1];
mov.u32 %r1, %tid.x;
and.b32 %r2, %r1, 31;
mov.b64 {%r3,%r4}, %rd3;
mov.u32 %r27, 0;
mov.u32 %r28, 1;
mov.u32 %r29, -1;
shfl.sync.up.b32 %r6|%p1, %r4, %r28, %r27, %r29;
shfl.sync.up.b32 %r5|%p2, %r3, %r28, %r27, %r29;
mov.b64 %rd4, {%r5,%r6};
setp.eq.s32 %p3, %r2, 0;
add.s64 %rd15, %rd4, %rd3;
setp.lt.s64 %p4, %rd4, %rd3;
setp.eq.s16 %p5, %rs1, 1;
xor.pred %p6, %p5, %p4;
selp.b64 %rd16, %rd3, %rd4, %p6;
setp.eq.s16 %p7, %rs1, 0;
selp.b64 %rd17, %rd15, %rd16, %p7;
selp.b64 %rd5, %rd3, %rd17, %p3;
mov.b64 {%r7,%r8}, %rd5;
mov.u32 %r30, 2;
shfl.sync.up.b32 %r10|%p8, %r8, %r30, %r27, %r29;
shfl.sync.up.b32 %r9|%p9, %r7, %r30, %r27, %r29;
mov.b64 %rd6, {%r9,%r10};
setp.lt.u32 %p10, %r2, 2;
add.s64 %rd18, %rd6, %rd5;
setp.lt.s64 %p11, %rd6, %rd5;
xor.pred %p12, %p5, %p11;
selp.b64 %rd19, %rd5, %rd6, %p12;
selp.b64 %rd20, %rd18, %rd19, %p7;
selp.b64 %rd7, %rd5, %rd20, %p10;
mov.b64 {%r11,%r12}, %rd7;
mov.u32 %r31, 4;
shfl.sync.up.b32 %r14|%p13, %r12, %r31, %r27, %r29;
shfl.sync.up.b32 %r13|%p14, %r11, %r31, %r27, %r29;
mov.b64 %rd8, {%r13,%r14};
setp.lt.u32 %p15, %r2, 4;
add.s64 %rd21, %rd8, %rd7;
setp.lt.s64 %p16, %rd8, %rd7;
xor.pred %p17, %p5, %p16;
selp.b64 %rd22, %rd7, %rd8, %p17;
selp.b64 %rd23, %rd21, %rd22, %p7;
selp.b64 %rd9, %rd7, %rd23, %p15;
mov.b64 {%r15,%r16}, %rd9;
mov.u32 %r32, 8;
shfl.sync.up.b32 %r18|%p18, %r16, %r32, %r27, %r29;
shfl.sync.up.b32 %r17|%p19, %r15, %r32, %r27, %r29;
mov.b64 %rd10, {%r17,%r18};
setp.lt.u32 %p20, %r2, 8;
add.s64 %rd24, %rd10, %rd9;
setp.lt.s64 %p21, %rd10, %rd9;
xor.pred %p22, %p5, %p21;
selp.b64 %rd25, %rd9, %rd10, %p22;
selp.b64 %rd26, %rd24, %rd25, %p7;
selp.b64 %rd11, %rd9, %rd26, %p20;
mov.b64 {%r19,%r20}, %rd11;
mov.u32 %r33, 16;
shfl.sync.up.b32 %r22|%p23, %r20, %r33, %r27, %r29;
shfl.sync.up.b32 %r21|%p24, %r19, %r33, %r27, %r29;
mov.b64 %rd12, {%r21,%r22};
setp.lt.u32 %p25, %r2, 16;
add.s64 %rd27, %rd12, %rd11;
setp.lt.s64 %p26, %rd12, %rd11;
xor.pred %p27, %p5, %p26;
selp.b64 %rd28, %rd11, %rd12, %p27;
selp.b64 %rd29, %rd27, %rd28, %p7;
selp.b64 %rd13, %rd11, %rd29, %p25;
mov.b64 {%r23,%r24}, %rd13;
shfl.sync.up.b32 %r26|%p28, %r24, %r28, %r27, %r29;
shfl.sync.up.b32 %r25|%p29, %r23, %r28, %r27, %r29;
mov.b64 %rd14, {%r25,%r26};
bar.sync 0;
setp.eq.s32 %p30, %r2, 31;
@%p30 bra $L__BB3_1;
bra.uni $L__BB3_2;
$L__BB3_1:
shr.u32 %r34, %r1, 2;
and.b32 %r35, %r34, 1073741816;
mov.u32 %r36, _ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp;
add.s32 %r37, %r36, %r35;
st.shared.u64 [%r37], %rd13;
$L__BB3_2:
bar.sync 0;
selp.b64 %rd30, 0, %rd14, %p3;
shr.u32 %r38, %r1, 5;
setp.eq.s32 %p32, %r38, 1;
ld.shared.u64 %rd31, [_ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp];
add.s64 %rd32, %rd30, %rd31;
setp.lt.s64 %p33, %rd31, %rd30;
xor.pred %p35, %p5, %p33;
selp.b64 %rd33, %rd30, %rd31, %p35;
selp.b64 %rd34, %rd32, %rd33, %p7;
selp.b64 %rd35, %rd34, %rd30, %p32;
ld.shared.u64 %rd36, [_ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp+8];
add.s64 %rd37, %rd36, %rd31;
setp.lt.s64 %p37, %rd31, %rd36;
xor.pred %p38, %p5, %p37;
selp.b64 %rd38, %rd36, %rd31, %p38;
selp.b64 %rd39, %rd37, %rd38, %p7;
setp.eq.s32 %p39, %r38, 2;
add.s64 %rd40, %rd35, %rd37;
setp.lt.s64 %p40, %rd39, %rd35;
xor.pred %p41, %p5, %p40;
selp.b64 %rd41, %rd35, %rd39, %p41;
selp.b64 %rd42, %rd40, %rd41, %p7;
selp.b64 %rd43, %rd42, %rd35, %p39;
ld.shared.u64 %rd44, [_ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp+16];
add.s64 %rd45, %rd44, %rd37;
setp.lt.s64 %p42, %rd39, %rd44;
xor.pred %p43, %p5, %p42;
selp.b64 %rd46, %rd44, %rd39, %p43;
selp.b64 %rd47, %rd45, %rd46, %p7;
setp.eq.s32 %p44, %r38, 3;
add.s64 %rd48, %rd43, %rd45;
setp.lt.s64 %p45, %rd47, %rd43;
xor.pred %p46, %p5, %p45;
selp.b64 %rd49, %rd43, %rd47, %p46;
selp.b64 %rd50, %rd48, %rd49, %p7;
ld.shared.u64 %rd51, [_ZZN5ferry6detail17scan_thread_blockENS0_9reductionElE7of_warp+24];
add.s64 %rd52, %rd51, %rd45;
setp.lt.s64 %p47, %rd47, %rd51;
xor.pred %p48, %p5, %p47;
selp.b64 %rd53, %rd51, %rd47, %p48;
selp.b64 %rd54, %rd52, %rd53, %p7;
selp.b64 %rd55, %rd50, %rd43, %p44;
st.param.b64 [func_retval0+0], %rd55;
st.param.b64 [func_retval0+8], %rd54;
ret;
}
)ptx";
// clang-format on
#pragma GCC diagnostic pop

}  // namespace ferry::detail
